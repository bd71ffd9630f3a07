package io.paddock.transport.netty;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.paddock.internal.transport.Limit;
import java.net.Socket;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

class LogLinesTest extends Fixture {
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private final Logger logger = (Logger) LoggerFactory.getLogger(Transport.class.getPackageName());
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            lines.add(event.getFormattedMessage());
        }
    };

    LogLinesTest() {
        super(Sockets.best());
    }

    @BeforeEach
    void startListening() {
        appender.start();
        logger.addAppender(appender);
        start();
    }

    @AfterEach
    void stopListening() {
        logger.detachAppender(appender);
    }

    @Test
    void theStartSaysHowToConnect() {
        assertThat(lines).singleElement().asString().endsWith("zkCli.sh -server " + HOST + ":" + port());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                00100000         | a request of 1048576 bytes is over jute.maxbuffer, which is 1048575
                00000000ffffffff | a request has the negative length -1
                16030100         | it speaks TLS, and this port does not
                47455420         | "GET " is no four-letter word
                """)
    void badInputIsOneLineNamingClientAndCause(String hex, String cause) throws Exception {
        lines.clear();
        Socket socket = connect();
        socket.getOutputStream().write(HexFormat.of().parseHex(hex + "ff".repeat(100)));
        socket.getInputStream().readAllBytes();
        transport.close();
        assertThat(lines).containsExactly("Closed " + HOST + ":" + socket.getLocalPort() + ": " + cause);
    }

    @Test
    void aRefusalNamesTheLimit() throws Exception {
        transport.configure(new TransportSettings(-1, HOST, -1, 1, 0, MAX_FRAME, PATIENCE));
        assertEchoes(connect());
        Socket refused = connect();
        assertEnds(refused);
        assertThat(lines).last().asString().contains(HOST + ":" + refused.getLocalPort(), "maxClientCnxns is 1");
        assertThat(service.limitCounts().get(Limit.CONNECTIONS_PER_ADDRESS)).isOne();
    }

    @Test
    void anOrdinaryConnectionLogsNothing() throws Exception {
        lines.clear();
        assertEchoes(connect());
        assertThat(answersAWord()).isTrue();
        closeClients();
        service.clients.take().closed.get();
        assertThat(lines).isEmpty();
    }

    @Test
    void aReconnectLoopDoesNotFloodTheLog() throws Exception {
        transport.configure(new TransportSettings(-1, HOST, -1, 1, 0, MAX_FRAME, PATIENCE));
        assertEchoes(connect());
        for (int i = 0; i < 300; i++) {
            try (Socket refused = connect()) {
                assertEnds(refused);
            }
        }
        assertThat(lines).hasSizeBetween(100, 250);
    }
}
