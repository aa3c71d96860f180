package dev.tripcount.format.lcov;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.Arms;
import dev.tripcount.format.Lines;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SourceRanges;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.CounterProfiles;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A source file may have several sections, one for each test or from joining files. They are summed. */
final class LcovReader {
    private static final Pattern FUNCTION = Pattern.compile("(\\d+),(?:(\\d+),)?(.+)");
    private static final Pattern GROUP = Pattern.compile("(\\d+),(\\d+)(?:,(\\d+))?");
    private static final Pattern ARM = Pattern.compile("(\\d+),([ef]?)U?(\\w+),(.*),([^,]+)");

    private record Place(int line, String block) {}

    private record Span(int start, int end) {}

    private static final class SourceFile {
        final String path;
        final Map<String, Span> spans = new LinkedHashMap<>();
        final Map<String, Long> calls = new HashMap<>();
        final Map<Place, Arms> arms = new HashMap<>();

        SourceFile(String path) {
            this.path = path;
        }
    }

    private final Lines lines;
    private final Reading reading;
    private final Map<String, SourceFile> files = new HashMap<>();
    private final Map<String, Span> groups = new HashMap<>();
    private @Nullable SourceFile open;

    LcovReader(Lines lines, Reading reading) {
        this.lines = lines;
        this.reading = reading;
    }

    Profile read(Header header) throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            int colon = line.indexOf(':');
            if (line.equals("end_of_record")) {
                open = null;
            } else if (colon < 0) {
                throw lines.broken("expected a record such as DA:1,2, but found " + Words.quoted(line));
            } else {
                record(line.substring(0, colon), line.substring(colon + 1));
            }
        }
        if (open != null || files.isEmpty()) {
            throw lines.truncated("before end_of_record");
        }
        reading.skip("Counts of source lines.");
        List<FunctionCounts> functions = new ArrayList<>();
        List<Branch> branches = new ArrayList<>();
        files.values().forEach(file -> finish(file, functions, branches));
        return new Profile(header, functions, branches, List.of(), List.of(), List.of());
    }

    private void record(String kind, String fields) {
        switch (kind) {
            case "SF" -> {
                open = files.computeIfAbsent(fields, path -> new SourceFile(reading.detail(path)));
                groups.clear();
            }
            case "FN" -> {
                Matcher function = parse(FUNCTION, fields, "FN:line,name");
                declare(function.group(3), span(function.group(1), function.group(2)));
            }
            case "FNL" -> {
                Matcher group = parse(GROUP, fields, "FNL:index,line");
                groups.put(reading.detail(group.group(1)), span(group.group(2), group.group(3)));
            }
            case "FNA" -> {
                String[] alias = split(fields, 3, "FNA:index,count,name");
                Span span = groups.get(alias[0]);
                if (span == null) {
                    throw lines.broken("no FNL record in this section has the index " + Words.quoted(alias[0]));
                }
                count(declare(alias[2], span), alias[1]);
            }
            case "FNDA" -> {
                String[] function = split(fields, 2, "FNDA:count,name");
                count(declare(function[1], new Span(0, 0)), function[0]);
            }
            case "BRDA" -> arm(parse(ARM, fields, "BRDA:line,block,branch,taken"));
            default -> {}
        }
    }

    /** Gives the name without the file that llvm-cov puts before a static function's. */
    private String declare(String fullName, Span span) {
        String name = fullName.contains(";")
                ? fullName
                : CounterProfiles.symbol(fullName).rawName();
        if (!file().spans.containsKey(name)) {
            reading.entry(name);
        }
        file().spans.merge(name, span, (old, added) -> old.start() == 0 ? added : old);
        return name;
    }

    private void count(String name, String digits) {
        file().calls.merge(name, lines.count(digits), Counts::add);
    }

    private void arm(Matcher arm) {
        long taken = arm.group(5).equals("-") ? 0 : lines.count(arm.group(5));
        file().arms
                .computeIfAbsent(new Place(lines.small(arm.group(1)), arm.group(3)), place -> new Arms())
                .add(arm.group(4), taken, arm.group(2).equals("e"), arm.group(2).equals("f"), reading);
    }

    private void finish(SourceFile file, List<FunctionCounts> functions, List<Branch> branches) {
        SourceRanges ranges = new SourceRanges();
        file.spans.forEach((name, span) -> {
            FunctionCounts function = new FunctionCounts(
                    Symbol.inFile(name, file.path, span.start()),
                    file.calls.getOrDefault(name, 0L),
                    UNKNOWN,
                    UNKNOWN,
                    Tally.EMPTY);
            functions.add(function);
            reading.use(function.key().length());
            if (span.start() > 0) {
                ranges.add(function.key(), span.start(), span.end());
            }
        });
        file.arms.forEach((place, arms) -> branches.addAll(arms.branches(
                ranges.keyAt(place.line()).orElse(file.path) + ":" + place.line() + ":" + place.block(),
                false,
                reading)));
    }

    private SourceFile file() {
        if (open == null) {
            throw lines.broken("this record comes before any SF: line that names its file");
        }
        return open;
    }

    private Span span(String start, @Nullable String end) {
        return new Span(lines.small(start), end == null ? 0 : lines.small(end));
    }

    private Matcher parse(Pattern pattern, String fields, String form) {
        Matcher matcher = pattern.matcher(fields);
        if (!matcher.matches()) {
            throw lines.broken("expected " + form);
        }
        return matcher;
    }

    private String[] split(String fields, int count, String form) {
        String[] parts = fields.split(",", count);
        if (parts.length < count) {
            throw lines.broken("expected " + form);
        }
        return parts;
    }
}
