package dev.tripcount.format.speedscope;

import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

public final class SpeedscopeFormat extends ProfileFormat {
    static final String ID = "speedscope";

    private static final Pattern FRAMES = Pattern.compile("\"shared\"\\s*:\\s*\\{\\s*\"frames\"");

    public SpeedscopeFormat() {
        super(ID, ID);
    }

    @Override
    public boolean recognises(Source source) {
        List<String> keys = source.jsonKeys();
        return (keys.contains("$schema") && source.head().contains("speedscope.app"))
                || (keys.contains("shared") && FRAMES.matcher(source.head()).find())
                || (keys.contains("profiles")
                        && (source.head().contains("\"evented\"")
                                || source.head().contains("\"sampled\"")
                                || source.head().contains("\"endValue\"")));
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        // Two passes, since samples often come before the frames and the unit that say what they mean.
        SpeedscopeFile contents = source.json(json -> new SpeedscopeFile(json, context));
        return source.json(json -> new SpeedscopeReader(json, contents, context).read());
    }
}
