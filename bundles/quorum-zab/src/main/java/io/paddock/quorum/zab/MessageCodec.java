package io.paddock.quorum.zab;

import io.paddock.api.Printable;
import io.paddock.api.platform.InvalidSettingException;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Role;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Membership;
import io.paddock.quorum.zab.Message.Ack;
import io.paddock.quorum.zab.Message.Admitted;
import io.paddock.quorum.zab.Message.Alive;
import io.paddock.quorum.zab.Message.CastingVote;
import io.paddock.quorum.zab.Message.Commit;
import io.paddock.quorum.zab.Message.Credit;
import io.paddock.quorum.zab.Message.Forward;
import io.paddock.quorum.zab.Message.Heartbeat;
import io.paddock.quorum.zab.Message.Join;
import io.paddock.quorum.zab.Message.Lease;
import io.paddock.quorum.zab.Message.NewLeader;
import io.paddock.quorum.zab.Message.Profile;
import io.paddock.quorum.zab.Message.Propose;
import io.paddock.quorum.zab.Message.Report;
import io.paddock.quorum.zab.Message.SnapshotPart;
import io.paddock.quorum.zab.Message.SnapshotPartTaken;
import io.paddock.quorum.zab.Message.Synced;
import io.paddock.quorum.zab.Message.Transfer;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A message's bytes: a tag, then its fields in order. A reader ignores fields that a later version adds at the end. */
public final class MessageCodec {
    /** A message's tag is its place here, so new kinds go at the end. */
    private static final List<Kind<?>> KINDS = List.of(
            new Kind<>(Propose.class, MessageCodec::writePropose, MessageCodec::readPropose),
            new Kind<>(Ack.class, (out, m) -> out.writeLong(m.zxid()), in -> new Ack(in.readLong())),
            new Kind<>(Commit.class, (out, m) -> out.writeLong(m.zxid()), in -> new Commit(in.readLong())),
            new Kind<>(
                    Forward.class,
                    (out, m) -> out.writeList(m.requests(), WireWriter::writeBytes),
                    in -> new Forward(in.readList(WireReader::readBytes))),
            new Kind<>(Credit.class, (out, m) -> out.writeLong(m.bytes()), in -> new Credit(in.readLong())),
            new Kind<>(Heartbeat.class, (out, m) -> out.writeLong(m.round()), in -> new Heartbeat(in.readLong())),
            new Kind<>(
                    Alive.class,
                    (out, m) -> out.writeLong(m.round()).writeLong(m.sentNanos()),
                    in -> new Alive(in.readLong(), in.readLong())),
            new Kind<>(Lease.class, (out, m) -> out.writeLong(m.sentNanos()), in -> new Lease(in.readLong())),
            new Kind<>(Report.class, MessageCodec::writeReport, MessageCodec::readReport),
            new Kind<>(Profile.class, MessageCodec::writeProfile, MessageCodec::readProfile),
            new Kind<>(Join.class, MessageCodec::writeJoin, MessageCodec::readJoin),
            new Kind<>(
                    Admitted.class,
                    (out, m) -> out.writeLong(m.attempt()).writeLong(m.from()),
                    in -> new Admitted(in.readLong(), in.readLong())),
            new Kind<>(
                    SnapshotPart.class,
                    (out, m) -> out.writeBytes(m.items()).writeBoolean(m.last()),
                    in -> new SnapshotPart(in.readBytes(), in.readBoolean())),
            new Kind<>(SnapshotPartTaken.class, (out, m) -> {}, in -> new SnapshotPartTaken()),
            new Kind<>(NewLeader.class, (out, m) -> {}, in -> new NewLeader()),
            new Kind<>(Synced.class, (out, m) -> out.writeLong(m.sentNanos()), in -> new Synced(in.readLong())),
            new Kind<>(Transfer.class, (out, m) -> out.writeLong(m.successor()), in -> new Transfer(in.readLong())),
            new Kind<>(CastingVote.class, (out, m) -> out.writeLong(m.zxid()), in -> new CastingVote(in.readLong())));

    private record Kind<M extends Message>(
            Class<M> type, BiConsumer<WireWriter, M> writer, Function<WireReader, M> reader) {
        void write(WireWriter out, Message message) {
            writer.accept(out, type.cast(message));
        }
    }

    private MessageCodec() {}

    public static void write(WireWriter out, Message message) {
        int tag = 0;
        while (KINDS.get(tag).type() != message.getClass()) {
            tag++;
        }
        KINDS.get(tag).write(out.writeByte(tag), message);
    }

    /** Reads one message, or throws {@link MalformedException}. */
    public static Message read(WireReader in) {
        try {
            return in.readChoice(KINDS).reader().apply(in);
        } catch (InvalidSettingException e) {
            throw new MalformedException("a membership that cannot be: " + e.getMessage());
        }
    }

    private static void writePropose(WireWriter out, Propose propose) {
        Entry entry = propose.entry();
        out.writeLong(entry.previous())
                .writeLong(entry.first())
                .writeLong(entry.last())
                .writeBytes(entry.membership())
                .writeBytes(entry.payload())
                .writeLong(propose.committed());
    }

    private static Propose readPropose(WireReader in) {
        var entry = new Entry(in.readLong(), in.readLong(), in.readLong(), in.readNullableBytes(), in.readBytes());
        return new Propose(entry, in.readLong());
    }

    private static void writeReport(WireWriter out, Report report) {
        Status status = report.status();
        out.writeString(status.activity().name())
                .writeString(status.role().name())
                .writeLong(status.leader())
                .writeString(status.ensembleId())
                .writeLong(status.acceptedEpoch())
                .writeLong(status.currentEpoch())
                .writeLong(status.lastZxid())
                .writeLong(status.committedZxid())
                .writeBoolean(status.founded())
                .writeBoolean(status.imported())
                .writeBoolean(status.empty())
                .writeBoolean(status.eligible())
                .writeBoolean(status.diskSlow())
                .writeBoolean(report.hearsYou())
                .writeBoolean(report.countsYou());
    }

    private static Report readReport(WireReader in) {
        var status = new Status(
                readName(in, Status.Activity.class),
                readName(in, Role.class),
                in.readLong(),
                in.readString(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readBoolean(),
                in.readBoolean(),
                in.readBoolean(),
                in.readBoolean(),
                in.readBoolean());
        return new Report(status, in.readBoolean(), in.readBoolean());
    }

    private static <E extends Enum<E>> E readName(WireReader in, Class<E> type) {
        String name = in.readString();
        try {
            return Enum.valueOf(type, name);
        } catch (IllegalArgumentException e) {
            throw new MalformedException("the unknown name " + Printable.of(name));
        }
    }

    private static void writeProfile(WireWriter out, Profile profile) {
        Charter charter = profile.charter();
        out.writeString(profile.file().toString())
                .writeBytes(charter == null ? null : charter.encode())
                .writeList(
                        new TreeMap<>(profile.facts()).entrySet(),
                        (each, fact) -> each.writeString(fact.getKey()).writeString(fact.getValue()));
    }

    private static Profile readProfile(WireReader in) {
        Membership file = Membership.parse(in.readString());
        byte[] charter = in.readNullableBytes();
        Map<String, String> facts = new TreeMap<>();
        in.readList(each -> Map.entry(each.readString(), each.readString()))
                .forEach(fact -> facts.put(fact.getKey(), fact.getValue()));
        return new Profile(file, charter == null ? null : Charter.decode(charter), Collections.unmodifiableMap(facts));
    }

    private static void writeJoin(WireWriter out, Join join) {
        out.writeLong(join.epoch())
                .writeLong(join.attempt())
                .writeBoolean(join.promised())
                .writeBoolean(join.empty())
                .writeBoolean(join.untrusted())
                .writeLong(join.committed())
                .writeList(join.epochEnds(), WireWriter::writeLong);
    }

    private static Join readJoin(WireReader in) {
        return new Join(
                in.readLong(),
                in.readLong(),
                in.readBoolean(),
                in.readBoolean(),
                in.readBoolean(),
                in.readLong(),
                in.readList(WireReader::readLong));
    }
}
