package dev.tripcount.format;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.sourcemap.SourceMaps;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCounter;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One upload being read: what was asked for, what it has used of the limits, and what the user should be told. */
public final class ReadContext {

    private static final int LONGEST_METRIC = 200;
    private static final int MOST_METRICS = 32;

    private static final long ROOM_STEP = 4 * Limits.MIB;

    private final Limits limits;
    private final @Nullable String metric;
    private final Remarks general = new Remarks();
    private final Map<String, Remarks> byMetric = new HashMap<>();
    private final Set<String> skipped = new LinkedHashSet<>();

    private final LongConsumer makeRoom;
    private LineCounter lines = new LineCounter(this::use);
    private SourceFiles sources = SourceFiles.NONE;
    private final SourceMaps sourceMaps = new SourceMaps(this);
    private boolean testsByFile;
    private final List<String> summed = new ArrayList<>();
    private @Nullable String subject;
    private String chosenMetric = "";
    private boolean checksAllMetrics;
    private long entries;
    private long memory;
    private long room;

    public ReadContext(Limits limits, @Nullable String metric) {
        this(limits, metric, bytes -> {});
    }

    /** @param makeRoom is told, in steps, how many bytes the reading is about to hold */
    public ReadContext(Limits limits, @Nullable String metric, LongConsumer makeRoom) {
        this.makeRoom = makeRoom;
        this.limits = limits;
        this.metric = metric;
    }

    /** For the figures of each line in the file that is being read, in a format with one metric. */
    public LineCounter lines() {
        return lines;
    }

    /** @param testsByFile whether each file is to be one test */
    public ReadContext with(SourceFiles sources, boolean testsByFile) {
        this.sources = sources;
        this.testsByFile = testsByFile;
        return this;
    }

    void summed(String fileInArchive) {
        summed.add(Words.shortened(fileInArchive, 200));
    }

    /** The profiles that were found in archives. */
    public List<String> summed() {
        return List.copyOf(summed);
    }

    public SourceFiles sources() {
        return sources;
    }

    /** Those that came with the profile. */
    public SourceMaps sourceMaps() {
        return sourceMaps;
    }

    /** Makes a file one test, if that was asked for. It is named without its endings. */
    Reading asAsked(String file, Reading reading) {
        String name =
                file.replaceFirst("^(?:\\./)+", "").replaceFirst("(?<=[^/])\\.[A-Za-z]\\w*(?:\\.(?:gz|zst|xz))?$", "");
        return testsByFile ? reading.map(profile -> TestTable.asTest(name, profile, this)) : reading;
    }

    /** Hands over the lines so far, and begins afresh. */
    public List<FunctionLines> takeLines() {
        List<FunctionLines> counted = lines.build();
        lines = new LineCounter(this::use);
        return counted;
    }

    public Limits limits() {
        return limits;
    }

    /** Accounts for an entry of one of the sections, and returns its key. */
    public String entry(String key) {
        if (++entries > limits.entries()) {
            throw new LimitException(
                    "The profile has more than " + Words.count(limits.entries()) + " entries", "entries");
        }
        use(Footprint.ENTRY + checked(key).length());
        return key;
    }

    /** Accounts for several entries that are named after one key. */
    public void entries(String key, int count) {
        for (int i = 0; i < count; i++) {
            entry(key);
        }
    }

    /** Accounts for a name inside an entry, such as a call site or a target, and returns it. */
    public String detail(String name) {
        use(Footprint.DETAIL + checked(name).length());
        return name;
    }

    /** Accounts for anything else that a reader keeps. */
    public void use(long bytes) {
        memory += bytes;
        if (memory > limits.memory()) {
            throw new LimitException(
                    "The profile's entries need more than " + Limits.describe(limits.memory()) + " of memory",
                    "memory");
        }
        if (memory > room) {
            room = memory + ROOM_STEP;
            makeRoom.accept(room);
        }
    }

    /** Gives back what a reader has let go of. */
    public void release(long bytes) {
        memory -= bytes;
    }

    /** Starts the account afresh from what is still held, once a file has been folded into earlier ones. */
    public void keepOnly(Profile profile) {
        entries = Arrays.stream(Section.values())
                .filter(section -> section != Section.STACKS)
                .mapToLong(profile::size)
                .sum();
        memory = 0;
        use(Footprint.of(profile));
    }

    private String checked(String name) {
        if (name.length() > limits.nameLength()) {
            throw new LimitException(
                    "The name " + Words.quoted(name) + " is longer than "
                            + Words.count(limits.nameLength(), "character"),
                    "name-length");
        }
        if (name.indexOf('\uFFFD') >= 0) {
            warn("Some names hold bytes that are not UTF-8, shown as \uFFFD. Save the file as UTF-8 to keep them.");
        }
        return name;
    }

    /** Says that each of the file's metrics is meant to be judged. */
    public void checkAllMetrics() {
        checksAllMetrics = true;
    }

    public boolean checksAllMetrics() {
        return checksAllMetrics;
    }

    /** Null for the file's default. */
    public @Nullable String askedMetric() {
        return metric;
    }

    /** The metric that was asked for, else a default. */
    public String chooseMetric(List<Metric> available, String byDefault) {
        String chosen = requireNonNullElse(metric, byDefault);
        if (chosen.length() > LONGEST_METRIC) {
            throw new ProfileException("The metric " + Words.quoted(chosen) + " has a name longer than "
                    + LONGEST_METRIC + " characters.");
        }
        List<String> names = available.stream().map(Metric::name).toList();
        if (!names.contains(chosen)) {
            throw new ProfileException("The file has no metric " + Words.quoted(chosen) + ". Set metric to one of: "
                    + Words.shortened(String.join(", ", names), 500) + ".");
        }
        chosenMetric = chosen;
        return chosen;
    }

    /** Those of a file's metrics that are kept. Of two with one name, it is the last. */
    public List<Metric> keptMetrics(List<Metric> available, String chosen) {
        Map<String, Metric> kept = new LinkedHashMap<>();
        available.stream()
                .filter(one -> Math.max(one.name().length(), one.unit().length()) <= LONGEST_METRIC
                        || one.name().equals(chosen))
                .filter(one -> kept.size() < MOST_METRICS || one.name().equals(chosen))
                .forEach(one -> kept.put(one.name(), one));
        if (kept.size() < available.stream().map(Metric::name).distinct().count()) {
            skip("Metrics that have very long names, or that come after the first " + MOST_METRICS + ".");
        }
        return List.copyOf(kept.values());
    }

    /**
     * Ends the reading of a file that names its metrics.
     *
     *  @param profile gives the file in one of them, by name. What it warns of is about that metric alone
     */
    public Reading reading(List<Metric> available, String byDefault, Function<String, Profile> profile) {
        String chosen = chooseMetric(available, byDefault);
        Function<String, Profile> inMetric = name -> {
            about(name);
            try {
                return profile.apply(name);
            } finally {
                about(null);
            }
        };
        return new Reading(keptMetrics(available, chosen), inMetric.apply(chosen), inMetric.compose(Metric::name));
    }

    /** Has warnings be about one metric from now on, or with null about the whole file. */
    public void about(@Nullable String metricName) {
        subject = metricName;
    }

    private Remarks remarks() {
        return subject == null ? general : byMetric.computeIfAbsent(subject, added -> new Remarks());
    }

    /** Notes a negative or wrapped count, and gives what stands in its place. */
    public long leaveOut(String which) {
        remarks().leaveOut(which);
        return UNKNOWN;
    }

    /** Tells the user that something is doubtful. */
    public void warn(String warning) {
        remarks().warn(warning);
    }

    /** Tells the user that something in the file was passed over. */
    public void skip(String what) {
        if (skipped.size() < Remarks.MOST) {
            skipped.add(what);
        }
    }

    /** Those that hold for the metric that was chosen. */
    public List<String> warnings() {
        return warnings(chosenMetric);
    }

    public List<String> warnings(String metricName) {
        return general.with(byMetric.getOrDefault(metricName, new Remarks()));
    }

    public List<String> skipped() {
        return List.copyOf(skipped);
    }
}
