package dev.tripcount.format.pstats;

import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Section;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

public final class PstatsFormat extends ProfileFormat {
    static final String ID = "pstats";

    /** A dictionary that is empty, or whose first key is a tuple of three. A high bit marks what is referred to later. */
    private static final List<String> STARTS = List.of("fb30", "fb2903", "fba903", "7b2903", "7ba903", "7b2803000000");

    public PstatsFormat() {
        super(ID, "Python's cProfile");
    }

    @Override
    public boolean recognises(Source source) {
        return STARTS.stream().anyMatch(start -> source.hasBytesAt(0, start));
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        List<Statistics> all = new ArrayList<>();
        boolean sampled = Statistics.read(source.whole("a cProfile file", context), context, all::add);
        return sampled ? new SampledReader(context).read(all) : new PstatsReader(context).read(all);
    }

    @Override
    public String whyAbsent(Section section) {
        return section == Section.STACKS
                ? "A pstats file holds calls between pairs of functions, from which stacks cannot be rebuilt. For stacks, run py-spy record --format speedscope."
                : usuallyAbsent(section);
    }
}
