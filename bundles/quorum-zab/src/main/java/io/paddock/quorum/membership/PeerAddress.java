package io.paddock.quorum.membership;

/** Where a member listens for the others: two ports of one host. */
public record PeerAddress(Endpoint quorum, Endpoint election) {
    @Override
    public String toString() {
        return quorum + ":" + election.port();
    }
}
