package io.paddock.shell.command;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.MethodParam;

class ParsersTest {
    private final Parsers parsers = new Parsers();

    @Test
    void nothingOfOneCallCarriesOverToTheNext() {
        assertThat(PaddockCommand.all()).allSatisfy(command -> {
            CommandLine used = command.literalParser();
            List<String> given = parse(used, command, true);
            assertThat(parse(used, command, false))
                    .as(command.name())
                    .isEqualTo(parse(command.literalParser(), command, false))
                    .isNotEqualTo(given);
        });
    }

    @Test
    void aParserIsUsedAgainButNeverByTwoAtOnce() {
        PaddockCommand ls = PaddockCommand.named("zk:ls").orElseThrow();
        Parsers.Loan first = parsers.borrow(ls.name(), ls::literalParser);
        first.close();
        try (Parsers.Loan second = parsers.borrow(ls.name(), ls::literalParser);
                Parsers.Loan third = parsers.borrow(ls.name(), ls::literalParser)) {
            assertThat(second.parser).isSameAs(first.parser).isNotSameAs(third.parser);
        }
    }

    @Test
    void everyMethodIsGivenItsParametersInOrder() {
        assertThat(PaddockCommand.all()).allSatisfy(command -> {
            CommandSpec spec = requireNonNull(
                            command.literalParser().getSubcommands().get(command.function()))
                    .getCommandSpec();
            assertThat(PaddockCommand.parameters(spec).map(argument -> ((MethodParam) argument.userObject()).getName()))
                    .as(command.name())
                    .containsExactlyElementsOf(Stream.of(((Method) spec.userObject()).getParameters())
                            .map(Parameter::getName)
                            .toList());
        });
    }

    /** Gives every option and parameter, or only those required, and returns the values of all. */
    private static List<String> parse(CommandLine parser, PaddockCommand command, boolean everything) {
        CommandSpec spec =
                requireNonNull(parser.getSubcommands().get(command.function())).getCommandSpec();
        var words = new ArrayList<>(List.of(command.function()));
        spec.options().stream()
                .filter(option -> everything || option.required())
                .forEach(option ->
                        words.add(option.longestName() + (option.arity().min() > 0 ? "=7" : "")));
        spec.positionalParameters().stream()
                .filter(parameter -> everything || parameter.required())
                .forEach(parameter -> words.add(everything ? "7" : "8"));
        parser.parseArgs(words.toArray(String[]::new));
        return spec.args().stream()
                .map(ArgSpec::<Object>getValue)
                .map(String::valueOf)
                .toList();
    }
}
