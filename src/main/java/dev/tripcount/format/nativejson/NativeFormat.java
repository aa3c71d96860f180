package dev.tripcount.format.nativejson;

import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Set;

public final class NativeFormat extends ProfileFormat {
    private static final Set<String> KEYS = Set.of(
            "module_name", "total_samples", "cost_unit", "functions", "branches", "loops", "blocks", "indirect_calls");

    public NativeFormat() {
        super(Measure.NATIVE, "native JSON");
    }

    @Override
    public boolean recognises(Source source) {
        // Long metadata can fill the whole head, and every key may be missing.
        return source.jsonKeys().stream().anyMatch(KEYS::contains)
                || source.jsonKeys().equals(List.of("metadata"))
                || source.head().matches("\\s*\\{\\s*}\\s*");
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        return source.json(json -> new NativeReader(json, context).read());
    }

    @Override
    public String whyAbsent(Section section) {
        if (section == Section.STACKS) {
            return usuallyAbsent(section);
        }
        return "The file's \"" + Words.id(section) + "\" map is empty or missing."
                + " Have the collector that wrote it record " + section.plural() + ".";
    }
}
