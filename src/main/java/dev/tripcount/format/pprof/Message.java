package dev.tripcount.format.pprof;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.tripcount.format.Source;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** A cursor over protocol buffer fields. */
final class Message {
    interface Fields {
        /** Must read or skip the field. */
        void accept(int number, Message in) throws IOException;
    }

    private static final int BUFFER = 1 << 16;
    private static final int LONGEST_STRING = 1 << 20;

    private final CodedInputStream in;
    private int tag;

    private Message(CodedInputStream in) {
        this.in = in;
    }

    static void readAll(Source source, Fields fields) throws IOException {
        try (InputStream bytes = source.bytes()) {
            Message message = new Message(CodedInputStream.newInstance(bytes, BUFFER));
            try {
                message.each(fields);
            } catch (InvalidProtocolBufferException fault) {
                boolean cut = message.in.getBytesUntilLimit() != 0 ? message.in.isAtEnd() : bytes.read() < 0;
                throw new ProfileException(
                        "This is a pprof profile, but " + (cut ? "truncated" : "broken") + " at byte "
                                + Words.count(message.in.getTotalBytesRead()) + ". Write or copy it again.",
                        fault);
            }
        }
    }

    private void each(Fields fields) throws IOException {
        for (tag = in.readTag(); tag != 0; tag = in.readTag()) {
            fields.accept(WireFormat.getTagFieldNumber(tag), this);
        }
    }

    void nested(Fields fields) throws IOException {
        int outer = enter();
        each(fields);
        leave(outer);
    }

    /** The number fields of a nested message, by field number. */
    long[] numbers(int highest) throws IOException {
        long[] values = new long[highest + 1];
        nested((number, field) -> {
            if (number <= highest && WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_VARINT) {
                values[number] = number();
            } else {
                skip();
            }
        });
        return values;
    }

    long number() throws IOException {
        expect(WireFormat.WIRETYPE_VARINT);
        return in.readInt64();
    }

    /** Producers write repeated numbers packed or one by one, even within a file. */
    void repeated(LongConsumer each) throws IOException {
        if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_VARINT) {
            each.accept(number());
            return;
        }
        int outer = enter();
        while (in.getBytesUntilLimit() > 0) {
            each.accept(in.readInt64());
        }
        leave(outer);
    }

    String string() throws IOException {
        expect(WireFormat.WIRETYPE_LENGTH_DELIMITED);
        int length = in.readRawVarint32();
        if (length > LONGEST_STRING) {
            throw new InvalidProtocolBufferException("A string is too long");
        }
        return new String(in.readRawBytes(length), UTF_8);
    }

    void skip() throws IOException {
        if (!in.skipField(tag)) {
            throw new InvalidProtocolBufferException("A group ends that never began");
        }
    }

    private int enter() throws IOException {
        expect(WireFormat.WIRETYPE_LENGTH_DELIMITED);
        return in.pushLimit(in.readRawVarint32());
    }

    private void leave(int outer) throws IOException {
        if (in.getBytesUntilLimit() > 0) {
            throw new InvalidProtocolBufferException("A message is truncated");
        }
        in.popLimit(outer);
    }

    private void expect(int wireType) throws IOException {
        if (WireFormat.getTagWireType(tag) != wireType) {
            throw new InvalidProtocolBufferException("A field has the wrong type");
        }
    }
}
