package io.paddock.quorum.zab;

import static io.paddock.quorum.zab.TestEnsemble.file;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Zxid;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Membership;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressBookTest {
    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            true  > spare:2888:3888 > [spare:2888:3888]
            true  > host2:2999:3999 > [host2:2999:3999, host2:2888:3888]
            false > spare:2888:3888 > [host2:2888:3888]
            """)
    void serverIsTrustedOnOneHostOnly(boolean reconfigEnabled, String logged, String trusted) {
        Membership file = file(1, 2, 3);
        Membership moved = Membership.parse(file.toString().replace("host2:2888:3888", logged))
                .withVersion(Zxid.of(1, 5));
        Duration any = Duration.ofSeconds(1);
        var settings = new Settings(1, file, true, reconfigEnabled, false, any, any, any);

        var book = new AddressBook(settings, List.of(new Charter(moved.version(), moved, moved)));

        assertThat(book.others().get(2L)).hasToString(trusted);
    }
}
