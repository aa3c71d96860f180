package dev.tripcount.format.speedscope;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.SameNamedFunctions;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file's frames, and what each of its profiles is. A profile is usually a thread. */
final class SpeedscopeFile {
    private static final Metric TIME = new Metric("time", "nanoseconds");
    private static final Map<String, Double> NANOSECONDS =
            Map.of("nanoseconds", 1.0, "microseconds", 1e3, "milliseconds", 1e6, "seconds", 1e9);

    record Frame(Symbol function, int line) {}

    static final class Part {
        String name = "";
        String unit = "none";

        Metric metric() {
            return NANOSECONDS.containsKey(unit)
                    ? TIME
                    : unit.equals("bytes") ? new Metric(unit, unit) : new Metric("samples", "samples");
        }

        double scale() {
            return NANOSECONDS.getOrDefault(unit, 1.0);
        }
    }

    final List<Part> parts = new ArrayList<>();
    private final List<Symbol> frames = new ArrayList<>();
    private final JsonInput json;
    private final ReadContext context;
    private boolean linesRan;

    SpeedscopeFile(JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
        json.document(field -> {
            switch (field) {
                case "shared" -> json.field("frames", () -> json.elements(this::addFrame));
                case "profiles" -> json.elements(this::addPart);
                case "exporter" -> linesRan = String.valueOf(json.scalar()).matches("(?:py-spy|rbspy|[aA]ustin).*");
                default -> json.skip();
            }
        });
        if (parts.isEmpty()) {
            throw new ProfileException(
                    "This speedscope file holds no profile. Check that the program ran while it was profiled.");
        }
    }

    private void addFrame() {
        @Nullable String[] texts = new String[2];
        int[] line = {0};
        json.fields(field -> {
            switch (field) {
                case "name" -> texts[0] = json.string();
                case "file" -> texts[1] = json.isNull() ? null : context.detail(json.string());
                case "line" -> line[0] = json.small();
                default -> json.skip();
            }
        });
        if (texts[0] == null) {
            throw json.broken("has no name");
        }
        frames.add(Symbol.inFile(context.detail(texts[0].isEmpty() ? "(anonymous)" : texts[0]), texts[1], line[0]));
    }

    private void addPart() {
        Part part = new Part();
        context.use(Footprint.DETAIL);
        json.fields(field -> {
            switch (field) {
                case "name" -> part.name = json.isNull() ? "" : context.detail(json.string());
                case "unit" -> {
                    part.unit = json.string();
                    if (!NANOSECONDS.containsKey(part.unit)
                            && !Set.of("bytes", "none").contains(part.unit)) {
                        throw json.unexpected("none, bytes or a unit of time");
                    }
                }
                default -> json.skip();
            }
        });
        parts.add(part);
    }

    /** A sampler from outside gives the line that was running, and any other the line where a function starts. */
    List<Frame> frames() {
        return linesRan
                ? frames.stream()
                        .map(frame -> new Frame(frame.atLine(0), frame.line()))
                        .toList()
                : SameNamedFunctions.numbered(frames).stream()
                        .map(frame -> new Frame(
                                frame.line() > 0 && frame.rawName().matches("[(<]?(?:anonymous|lambda).*")
                                        ? frame.withVariant(String.valueOf(frame.line()))
                                        : frame,
                                0))
                        .toList();
    }
}
