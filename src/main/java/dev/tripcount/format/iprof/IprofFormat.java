package dev.tripcount.format.iprof;

import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Section;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

public final class IprofFormat extends ProfileFormat {
    static final String ID = "iprof";

    public IprofFormat() {
        super(ID, "GraalVM iprof");
    }

    /** A package.json has version and types too, but its types is no array. */
    @Override
    public boolean recognises(Source source) {
        List<String> keys = source.jsonKeys();
        return keys.stream().anyMatch(key -> key.endsWith("Profiles"))
                || ((keys.contains("types") || keys.contains("methods"))
                        && Pattern.compile("\"(types|methods)\"\\s*:\\s*\\[\\s*(]|\\{\\s*\"(id|name)\")")
                                .matcher(source.head())
                                .find());
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        // Two passes, since the tables of names may come after the counts that use them.
        Methods methods = source.json(json -> new Methods(json, context));
        return source.json(json -> new IprofReader(json, context, methods).read());
    }

    @Override
    public String whyAbsent(Section section) {
        return section == Section.LOOPS || section == Section.BLOCKS
                ? usuallyAbsent(section)
                : "The file holds none. Build with --pgo-instrument for counts, or --pgo-sampling for stacks.";
    }
}
