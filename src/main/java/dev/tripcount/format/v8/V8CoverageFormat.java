package dev.tripcount.format.v8;

import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Section;
import java.io.IOException;
import java.util.List;

public final class V8CoverageFormat extends ProfileFormat {

    static final String ID = "v8-coverage";

    public V8CoverageFormat() {
        super(ID, "V8's precise coverage");
    }

    /** Node writes the result first. Tripcount's collector may have a long source map before it. */
    @Override
    public boolean recognises(Source source) {
        List<String> keys = source.jsonKeys();
        return keys.contains("source-map-cache")
                || (keys.contains("result")
                        && (keys.contains("timestamp") || source.head().contains("\"startOffset\"")));
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        return source.json(json -> Reading.of(new V8Profile(new V8Reader(json, context), context).build()));
    }

    @Override
    public boolean readsSources() {
        return true;
    }

    @Override
    public String whyAbsent(Section section) {
        return section == Section.BRANCHES
                ? "V8 counts blocks, and does not say which are the arms of a condition. Istanbul's JSON does, as nyc, Jest and Vitest write it."
                : usuallyAbsent(section);
    }
}
