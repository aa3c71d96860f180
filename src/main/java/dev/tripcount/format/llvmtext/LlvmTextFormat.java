package dev.tripcount.format.llvmtext;

import dev.tripcount.format.Gaps;
import dev.tripcount.format.Lines;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.format.UnknownFormatException;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

public final class LlvmTextFormat implements ProfileFormat {
    static final String ID = "llvm-text";

    private static final Pattern SAMPLE_PROFILE = Pattern.compile("(\\[.*]|\\S+):\\d+:\\d+");

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "LLVM text";
    }

    @Override
    public boolean recognises(Source source) {
        List<String> lines = Lines.of(source.head()).limit(3).toList();
        if (lines.isEmpty()) {
            return false;
        }
        return LlvmTextReader.FLAGS.contains(lines.get(0).toLowerCase(Locale.ROOT))
                || isSampleProfile(source)
                || (lines.size() > 1
                        && !lines.get(0).matches("\\d+")
                        && lines.stream().skip(1).allMatch(line -> line.matches("\\d+|0x\\p{XDigit}+")));
    }

    private static boolean isSampleProfile(Source source) {
        return Lines.of(source.head())
                .limit(1)
                .anyMatch(line -> SAMPLE_PROFILE.matcher(line).matches());
    }

    @Override
    public Profile read(Source source, Reading reading) throws IOException {
        if (isSampleProfile(source)) {
            throw new UnknownFormatException(
                    "This is an LLVM sample profile (AutoFDO), a format that cannot be read. Send an"
                            + " instrumentation profile from -fprofile-generate, or the samples as collapsed stacks.");
        }
        try (Lines lines = source.lines("an LLVM text profile", reading)) {
            return new LlvmTextReader(lines, reading).read();
        }
    }

    @Override
    public String whyAbsent(Section section) {
        return switch (section) {
            case BRANCHES ->
                "Counters cannot be mapped to branches without the compiler's control-flow graph. Send llvm-cov export's JSON for those.";
            case INDIRECT_CALLS ->
                "None ran, or values were not profiled. With -fprofile-instr-generate, add -mllvm -enable-value-profiling.";
            case BLOCKS -> Gaps.usual(this, Section.FUNCTIONS);
            default -> Gaps.usual(this, section);
        };
    }
}
