package dev.tripcount.format.lcov;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Section;
import java.io.IOException;
import java.util.Set;

public final class LcovFormat extends ProfileFormat {
    public static final String COVERAGE_PY =
            "This is from coverage.py, which records only whether a line ran, and has no counts."
                    + " Count with Tripcount's collector: sh tripcount.sh -- pytest.";

    public LcovFormat() {
        super("lcov", "LCOV");
    }

    @Override
    public boolean recognises(Source source) {
        return Lines.of(source.head()).limit(1).anyMatch(line -> line.startsWith("TN:") || line.startsWith("SF:"));
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        try (Lines lines = source.lines("an LCOV tracefile", context)) {
            return Reading.of(new LcovReader(lines, context)
                    .read(Header.of(
                            Measure.events(id()),
                            UNKNOWN,
                            Set.of(Section.FUNCTIONS, Section.BRANCHES, Section.BLOCKS))));
        }
    }

    @Override
    public String whyAbsent(Section section) {
        return section == Section.BRANCHES
                ? "LCOV writes branches only when asked. Capture with --branch-coverage, or --rc lcov_branch_coverage=1 before LCOV 2."
                : usuallyAbsent(section);
    }
}
