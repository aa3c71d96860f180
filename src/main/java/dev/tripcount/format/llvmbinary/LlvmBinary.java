package dev.tripcount.format.llvmbinary;

import dev.tripcount.format.Bytes;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Source;
import dev.tripcount.profile.CounterRecord;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** @param flags as the text form spells them */
public record LlvmBinary(Set<String> flags, List<CounterRecord> records) {
    private static final String INDEXED = "ff6c70726f666981";

    /** For 64-bit and 32-bit programs, in either byte order. */
    private static final List<String> RAW =
            List.of("8172666f72706cff", "8152666f72706cff", "ff6c70726f667281", "ff6c70726f665281");

    public static boolean recognises(Source source) {
        return isIndexed(source) || RAW.stream().anyMatch(magic -> source.hasBytesAt(0, magic));
    }

    public static boolean isIndexed(Source source) {
        return source.hasBytesAt(0, INDEXED);
    }

    public static LlvmBinary read(Source source, ReadContext context) throws IOException {
        if (isIndexed(source)) {
            return new IndexedReader(source.whole("an indexed LLVM profile", context), context).read();
        }
        Bytes file = source.whole("a raw LLVM profile", context);
        if (source.hasBytesAt(0, "ff")) {
            file.bigEndian();
        }
        return new RawReader(file, context).read();
    }
}
