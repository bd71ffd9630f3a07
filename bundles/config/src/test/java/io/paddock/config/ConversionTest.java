package io.paddock.config;

import static io.paddock.config.FakeComponents.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTest {
    private static final Key PORT = new Key("port", "Integer", false, "-1", false, "1", "65535", List.of(), "");

    @ParameterizedTest
    @CsvSource({"2181,2181", "+7,7", "010,10", "0xFFF,4095", "-1,-1"})
    void aNumberIsDecimalOrHexadecimalAndTheDefaultIsAlwaysAllowed(String text, int number) {
        assertThat(Conversion.convert(PORT, text)).isEqualTo(number);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "0|must be at least 1",
                "65536|must be at most 65535",
                "99999999999999999999999|must be at most 65535",
                "2,181|must be a whole number",
                "``|must be a whole number",
                "2181 # client|must be a whole number. A comment needs a line of its own",
                "\"2181\"|must be a whole number. Leave out the quotes"
            })
    void aBadNumberIsExplained(String text, String problem) {
        assertThatThrownBy(() -> Conversion.convert(PORT, text)).hasMessage(problem);
    }

    @Test
    void aNumberNeverWrapsAround() {
        assertThatThrownBy(() -> Conversion.convert(key("n", "Integer", "0"), "4294967297"))
                .hasMessage("must be at most 2147483647");
    }

    @ParameterizedTest
    @CsvSource({"true,true", "YES,true", "False,false", "no,false"})
    void aFlagIsTrueFalseYesOrNoInAnyCase(String text, boolean flag) {
        assertThat(Conversion.convert(key("f", "Boolean", "false"), text)).isEqualTo(flag);
    }

    @Test
    void aMisspeltFlagIsNotFalse() {
        assertThatThrownBy(() -> Conversion.convert(key("f", "Boolean", "true"), "ture"))
                .hasMessage("must be true or false");
    }

    @Test
    void anOptionIsFoundInAnyCase() {
        var role =
                new Key("role", "String", false, "participant", false, "", "", List.of("participant", "observer"), "");
        assertThat(Conversion.convert(role, "OBSERVER")).isEqualTo("observer");
        assertThatThrownBy(() -> Conversion.convert(role, "voter")).hasMessage("must be one of participant, observer");
    }

    @Test
    void aListIsSplitAtCommas() {
        var words = new Key("words", "String", true, "", false, "", "", List.of(), "");
        assertThat(Conversion.convert(words, "ruok, srvr ,")).isEqualTo(new String[] {"ruok", "srvr"});
        assertThat(Conversion.convert(words, "")).isEqualTo(new String[0]);
    }
}
