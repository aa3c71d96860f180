package dev.tripcount.format.gocover;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Section;
import java.io.IOException;

public final class GoCoverFormat extends ProfileFormat {

    static final String ID = "go-cover";

    public GoCoverFormat() {
        super(ID, "Go's cover profile");
    }

    @Override
    public boolean recognises(Source source) {
        return Lines.of(source.head()).limit(1).anyMatch(line -> line.matches("mode:\\s*(?:set|count|atomic)"));
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        try (Lines lines = source.lines("a cover profile of Go", context, GoCoverReader::isComment)) {
            return Reading.of(new GoProfile(new GoCoverReader(lines, context), context).build());
        }
    }

    @Override
    public boolean readsSources() {
        return true;
    }

    @Override
    public String whyAbsent(Section section) {
        return section == Section.BRANCHES || section == Section.LOOPS
                ? "A cover profile has only blocks. Send the commit's sources, in which each if and for is found."
                : usuallyAbsent(section);
    }
}
