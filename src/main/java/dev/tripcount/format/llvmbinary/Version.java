package dev.tripcount.format.llvmbinary;

import dev.tripcount.format.Bytes;
import dev.tripcount.format.UnknownFormatException;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A header's version, whose high bits say how the program was instrumented. */
record Version(long bits) {
    private static final int LOOP_ENTRIES = 55;
    private static final int IR = 56;
    private static final int CONTEXT_SENSITIVE = 57;
    private static final int ENTRY_FIRST = 58;
    private static final int CORRELATED = 59;
    private static final int SINGLE_BYTE = 60;
    private static final int TEMPORAL = 63;

    static Version read(Bytes in, int oldest, int newest) {
        Version version = new Version(in.i64());
        if (version.number() < oldest || version.number() > newest) {
            throw new UnknownFormatException(
                    "This LLVM profile has the format version " + version.number() + ", and only " + oldest + " to "
                            + newest
                            + " can be read. Convert it with its compiler's own tool, and send the text: llvm-profdata merge --text FILE -o profile.proftext");
        }
        return version;
    }

    long number() {
        return bits & 0xffffffffL;
    }

    private boolean has(int bit) {
        return (bits >>> bit & 1) != 0;
    }

    boolean singleByte() {
        return has(SINGLE_BYTE);
    }

    boolean temporal() {
        return has(TEMPORAL);
    }

    /** Whether the names were left in the program's debug information. */
    boolean correlated() {
        return has(CORRELATED);
    }

    Set<String> flags() {
        return Map.of(
                        LOOP_ENTRIES,
                        "instrument_loop_entries",
                        IR,
                        "ir",
                        CONTEXT_SENSITIVE,
                        "csir",
                        ENTRY_FIRST,
                        "entry_first",
                        SINGLE_BYTE,
                        "single_byte_coverage")
                .entrySet()
                .stream()
                .filter(flag -> has(flag.getKey()))
                .map(Map.Entry::getValue)
                .collect(Collectors.toSet());
    }
}
