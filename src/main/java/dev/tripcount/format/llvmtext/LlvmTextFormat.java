package dev.tripcount.format.llvmtext;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.format.UnknownFormatException;
import dev.tripcount.format.llvmbinary.LlvmBinary;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.llvm.CounterProfiles;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** LLVM's instrumentation profiles. The binary forms give what the text gives, and so share its id and its series. */
public final class LlvmTextFormat extends ProfileFormat {
    static final String ID = "llvm-text";

    private static final List<String> LEVELS = List.of("csir", "ir", "fe");
    private static final Pattern SAMPLE_PROFILE = Pattern.compile("(\\[.*]|\\S+):\\d+:\\d+");

    public LlvmTextFormat() {
        super(ID, "LLVM PGO");
    }

    @Override
    public boolean recognises(Source source) {
        if (LlvmBinary.recognises(source)) {
            return true;
        }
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
    public Reading read(Source source, ReadContext context) throws IOException {
        if (LlvmBinary.recognises(source)) {
            LlvmBinary binary = LlvmBinary.read(source, context);
            return Reading.of(profile(binary.flags(), binary.records(), context));
        }
        if (isSampleProfile(source)) {
            throw new UnknownFormatException(
                    "This is an LLVM sample profile (AutoFDO), a format that cannot be read. Send an"
                            + " instrumentation profile from -fprofile-generate, or the samples as collapsed stacks.");
        }
        try (Lines lines = source.lines("an LLVM text profile", context)) {
            return Reading.of(new LlvmTextReader(lines, context).read());
        }
    }

    /** The metric is the flags, in one spelling, since profiles add up only where those agree. */
    static Profile profile(Set<String> flags, List<CounterRecord> records, ReadContext context) {
        if (flags.contains("single_byte_coverage")) {
            context.warn("These counters only say whether a block ran (single-byte coverage), not how often.");
        }
        String level = LEVELS.stream().filter(flags::contains).findFirst().orElse("fe");
        String metric = Stream.concat(
                        Stream.of(level),
                        flags.stream().filter(flag -> !LEVELS.contains(flag)).sorted())
                .collect(Collectors.joining("+"));
        Measure measure = new Measure(
                ID, context.chooseMetric(List.of(new Metric(metric, "counts")), metric), "counts", Accuracy.EXACT, 1);
        return CounterProfiles.of(
                Header.of(measure, UNKNOWN, Set.of(Section.FUNCTIONS, Section.BLOCKS, Section.INDIRECT_CALLS)),
                records);
    }

    @Override
    public String whyAbsent(Section section) {
        return switch (section) {
            case BRANCHES ->
                "Counters cannot be mapped to branches without the compiler's control-flow graph. Send llvm-cov export's JSON for those.";
            case INDIRECT_CALLS ->
                "None ran, or values were not profiled. With -fprofile-instr-generate, add -mllvm -enable-value-profiling.";
            case BLOCKS -> usuallyAbsent(Section.FUNCTIONS);
            default -> usuallyAbsent(section);
        };
    }
}
