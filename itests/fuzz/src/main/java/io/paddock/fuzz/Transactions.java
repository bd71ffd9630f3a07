package io.paddock.fuzz;

import io.paddock.api.replication.Entry;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.tree.Txn;
import io.paddock.tree.TxnCodec;
import io.paddock.wire.WireReader;
import java.util.ArrayList;
import java.util.List;

/** What the entries of the log hold. */
final class Transactions implements Target {
    @Override
    public List<byte[]> seeds() {
        List<Txn> txns = new ArrayList<>(List.of(new Txn.Closed(1, SessionEnd.EXPIRED), new Txn.NotResumed(1)));
        for (Entry entry : ClientFrames.sample().entries) {
            var in = new WireReader(entry.payload());
            in.readLong(); // The leader's time.
            while (in.hasRemaining()) {
                txns.add(TxnCodec.read(in));
            }
        }
        return txns.stream().map(txn -> Target.encode(txn, TxnCodec::write)).toList();
    }

    @Override
    public void accept(byte[] input) {
        Target.roundTrip(input, TxnCodec::read, TxnCodec::write);
    }
}
