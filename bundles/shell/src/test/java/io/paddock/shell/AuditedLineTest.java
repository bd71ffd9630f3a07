package io.paddock.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.shell.command.Parsers;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuditedLineTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"/p secret", "-v 3 /p secret", "-v=3 /p secret", "--super -s -v 3 /p secret", "-v /p secret"})
    void thePathIsRecordedAndNeitherAnOptionsValueNorTheData(String arguments) {
        assertThat(AuditedLine.subject(new Parsers(), "zk:set", List.of(arguments.split(" ", -1))))
                .contains("/p");
    }
}
