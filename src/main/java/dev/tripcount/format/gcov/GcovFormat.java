package dev.tripcount.format.gcov;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Section;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;

public final class GcovFormat extends ProfileFormat {
    private static final Set<String> KEYS = Set.of("gcc_version", "current_working_directory", "data_file");
    private static final Pattern FILES_FIRST = Pattern.compile("\"(unexecuted_block|blocks_executed)\"");

    public GcovFormat() {
        super("gcov", "gcov JSON");
    }

    @Override
    public boolean recognises(Source source) {
        return source.jsonKeys().stream().anyMatch(KEYS::contains)
                || (source.jsonKeys().contains("files")
                        && FILES_FIRST.matcher(source.head()).find());
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        return source.json(json -> Reading.of(new GcovReader(json, context)
                .read(Header.of(
                        Measure.events(id()),
                        UNKNOWN,
                        Set.of(Section.FUNCTIONS, Section.BRANCHES, Section.LOOPS, Section.BLOCKS)))));
    }

    @Override
    public String whyAbsent(Section section) {
        return switch (section) {
            case BRANCHES -> "gcov writes branches only when asked. Run it with -b.";
            case LOOPS ->
                "Loops are found in the branches of unoptimised code. Build with gcc -O0 --coverage, and run gcov --json-format -b.";
            default -> usuallyAbsent(section);
        };
    }
}
