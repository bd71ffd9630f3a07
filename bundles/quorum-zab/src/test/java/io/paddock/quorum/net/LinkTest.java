package io.paddock.quorum.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.paddock.quorum.zab.Message.Commit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkTest {
    @Test
    void eachPartOfAMessageIsASignOfLife() {
        List<Object> heard = new ArrayList<>();
        var channel = new EmbeddedChannel();
        var link = new Link(channel, () -> heard.add("part"), heard::add, heard::add);
        channel.pipeline().addLast(link);
        link.send(new Commit(7));
        link.flush();
        ByteBuf bytes = channel.readOutbound();

        channel.writeInbound(bytes.readBytes(6), bytes.readBytes(3), bytes);

        assertThat(heard).containsExactly("part", "part", new Commit(7));
    }
}
