package dev.tripcount.format.callgrind;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Section;
import java.io.IOException;

public final class CallgrindFormat extends ProfileFormat {
    static final String ID = "callgrind";

    public CallgrindFormat() {
        super(ID, "Callgrind");
    }

    @Override
    public boolean recognises(Source source) {
        return source.head().stripLeading().startsWith("# callgrind format")
                || Lines.of(source.head())
                        .takeWhile(line -> line.startsWith("====") || line.matches("[a-z]+:.*"))
                        .anyMatch(line -> line.matches("events:.*|creator: (callgrind|xdebug).*"));
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        try (Lines lines = source.lines("a Callgrind profile", context)) {
            return new CallgrindReader(lines, context).read();
        }
    }

    @Override
    public String whyAbsent(Section section) {
        return switch (section) {
            case BRANCHES ->
                "Callgrind records jumps only when asked. Run it with --collect-jumps=yes --dump-instr=yes.";
            case LOOPS ->
                "Loops are found in the jumps between instructions. Run valgrind --tool=callgrind --collect-jumps=yes --dump-instr=yes.";
            case INDIRECT_CALLS ->
                "A site shows only where one instruction called several functions. Run Callgrind with --dump-instr=yes.";
            case STACKS ->
                "Callgrind holds calls between pairs of functions, from which stacks cannot be rebuilt. Each function's page has its callers and callees.";
            default -> usuallyAbsent(section);
        };
    }
}
