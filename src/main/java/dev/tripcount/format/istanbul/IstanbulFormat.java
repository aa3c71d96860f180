package dev.tripcount.format.istanbul;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.CountedCode;
import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;

public final class IstanbulFormat extends ProfileFormat {

    private static final String ID = "istanbul";

    public IstanbulFormat() {
        super(ID, "Istanbul's JSON");
    }

    /** The keys are paths. A file's counts may come before its maps, if the keys were sorted. */
    @Override
    public boolean recognises(Source source) {
        return !source.jsonKeys().isEmpty()
                && source.jsonKeys().get(0).matches(".*[./\\\\].*")
                && Stream.of("statementMap", "branchMap", "fnMap")
                        .anyMatch(key -> source.head().contains('"' + key + '"'));
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        CountedCode code = new CountedCode();
        long[] dropped = {0};
        try (JsonInput json = source.json()) {
            json.document(path -> dropped[0] += new FileCoverage(path, json, context).addTo(code));
        }
        if (dropped[0] > 0) {
            context.skip(Words.count(dropped[0], "branch that is", "branches that are")
                    + " no if and no ?:, such as those of a switch, of && and ||, and all of c8's.");
        }
        return Reading.of(code.profile(
                Header.of(
                        new Measure(ID, null, "statements", Accuracy.EXACT, 1),
                        UNKNOWN,
                        Set.of(Section.FUNCTIONS, Section.BRANCHES)),
                context));
    }

    @Override
    public String whyAbsent(Section section) {
        return section == Section.BRANCHES
                ? "c8 does not say which blocks are the arms of a condition. nyc, Jest and Vitest do."
                : usuallyAbsent(section);
    }
}
