package dev.tripcount.format.collapsed;

import dev.tripcount.format.Gaps;
import dev.tripcount.format.Lines;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import java.io.IOException;
import java.util.List;

public final class CollapsedFormat implements ProfileFormat {
    static final String ID = "collapsed";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "collapsed stacks";
    }

    /** Most lines end in a number. The head may stop inside its last line, or even its first. */
    @Override
    public boolean recognises(Source source) {
        List<String> lines = Lines.of(source.head()).toList();
        if (lines.isEmpty()
                || source.head().indexOf('\0') >= 0
                || !source.jsonKeys().isEmpty()) {
            return false;
        }
        long weighted = lines.stream()
                .filter(line -> CollapsedReader.weightStart(line) > 0)
                .count();
        return (weighted > 0 && weighted >= lines.size() - 1 && CollapsedReader.weightStart(lines.get(0)) > 0)
                || weighted * 2 > lines.size()
                || (lines.size() == 1 && source.continues() && lines.get(0).contains(";"));
    }

    @Override
    public Profile read(Source source, Reading reading) throws IOException {
        try (Lines lines = source.lines("a file of collapsed stacks", reading)) {
            return new CollapsedReader(lines, reading).read();
        }
    }

    @Override
    public String whyAbsent(Section section) {
        return Gaps.sampled(this, section);
    }
}
