package dev.tripcount.format.pprof;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import java.io.IOException;
import java.util.Set;

public final class PprofFormat extends ProfileFormat {
    static final String ID = "pprof";

    private static final Set<Integer> NUMBER_FIELDS = Set.of(7, 8, 9, 10, 12, 13, 14, 15);
    private static final Set<Integer> MESSAGE_FIELDS = Set.of(1, 2, 3, 4, 5, 6, 11, 13);
    private static final int FIELDS_TRIED = 20;

    public PprofFormat() {
        super(ID, ID);
    }

    /** It has no magic number. It is binary, and starts with fields that a profile can have. */
    @Override
    public boolean recognises(Source source) {
        if (source.head().chars().limit(64).noneMatch(PprofFormat::isBinary)) {
            return false;
        }
        CodedInputStream in = CodedInputStream.newInstance(source.start());
        int fields = 0;
        try {
            for (int tag = in.readTag(); tag != 0 && fields < FIELDS_TRIED; tag = in.readTag()) {
                int type = WireFormat.getTagWireType(tag);
                Set<Integer> allowed = type == WireFormat.WIRETYPE_LENGTH_DELIMITED ? MESSAGE_FIELDS : NUMBER_FIELDS;
                if ((type != WireFormat.WIRETYPE_VARINT && type != WireFormat.WIRETYPE_LENGTH_DELIMITED)
                        || !allowed.contains(WireFormat.getTagFieldNumber(tag))) {
                    return fields > 2;
                }
                in.skipField(tag);
                fields++;
            }
            return fields > 0;
        } catch (IOException endOfHead) {
            return fields > 0;
        }
    }

    /** An escape is no sign of it, since coloured logs are full of them. */
    private static boolean isBinary(int character) {
        return character < '\t' || (character > '\r' && character < ' ' && character != '\033');
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        // Two passes, since samples usually come before the tables that say what they mean.
        Tables tables = new Tables(context);
        Message.readAll(source, tables::field);
        Samples samples = new Samples(tables, context);
        Message.readAll(source, samples::field);
        return samples.reading();
    }
}
