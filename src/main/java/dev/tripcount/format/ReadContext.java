package dev.tripcount.format;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.lines.LineCounter;
import dev.tripcount.profile.text.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One upload being read: what was asked for, what it has used of the limits, and what the user should be told. */
public final class ReadContext {

    private static final int MOST_REMARKS = 50;
    private static final int LONGEST_METRIC = 200;
    private static final int MOST_METRICS = 32;
    private static final int MOST_LABELS = 100;
    private static final int MOST_LABELS_COUNTED = 10_000;
    private static final int LONGEST_LABEL = 120;
    private static final long ROOM_STEP = 4 * Limits.MIB;

    private final Limits limits;
    private final @Nullable String metric;
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> skipped = new LinkedHashSet<>();
    private final Map<String, Long> labels = new HashMap<>();
    private final LongConsumer makeRoom;
    private @Nullable LineCounter lines;
    private @Nullable List<Metric> metrics;
    private @Nullable Set<String> tests;
    private boolean checksAllMetrics;
    private long entries;
    private long memory;
    private long room;
    private long leftOut;
    private String firstLeftOut = "";

    public ReadContext(Limits limits, @Nullable String metric) {
        this(limits, metric, bytes -> {});
    }

    /** @param makeRoom is told, in steps, how many bytes the reading is about to hold */
    public ReadContext(Limits limits, @Nullable String metric, LongConsumer makeRoom) {
        this.makeRoom = makeRoom;
        this.limits = limits;
        this.metric = metric;
    }

    /** Asks for each line's figures too. An upload does not, since most runs' lines are never looked at. */
    public LineCounter countLines() {
        lines = new LineCounter(this::use);
        return lines;
    }

    /** Null unless they were asked for. */
    public @Nullable LineCounter lines() {
        return lines;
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

    /** Has only some of a file's tests read, or only the samples that have one of some labels. */
    public void narrowTo(Set<String> names) {
        tests = names;
    }

    /** Null for all of them. */
    public @Nullable Set<String> askedTests() {
        return tests;
    }

    /**
     * Notes the weight of a sample under one of its labels, such as {@code thread=main}.
     *
     * @return whether the sample is to be kept for that label
     */
    public boolean label(String label, long weight) {
        if (labels.size() < MOST_LABELS_COUNTED || labels.containsKey(label)) {
            labels.merge(label, weight, Counts::addKnown);
        }
        return tests == null || tests.contains(label);
    }

    /** Such as {@code thread=main}. */
    public static String labelOf(String key, String value) {
        return Words.shortened(key + "=" + value, LONGEST_LABEL).replaceAll("\\p{Cc}", "?");
    }

    /** For a reader that has found a better metric to read. */
    public void forgetLabels() {
        labels.clear();
    }

    /** The heaviest, with their weights, from the largest. */
    public Map<String, Long> labels() {
        return labels.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(MOST_LABELS)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum, LinkedHashMap::new));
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

    /** Notes which metrics a file has, and gives the one that was asked for, else a default. */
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
        List<Metric> before = requireNonNullElse(metrics, available);
        // Of two with one name, the last is the one that is read.
        Map<String, Metric> usable = new LinkedHashMap<>();
        available.stream()
                .filter(one -> Math.max(one.name().length(), one.unit().length()) <= LONGEST_METRIC)
                .filter(one -> usable.size() < MOST_METRICS || one.name().equals(chosen))
                .filter(before::contains)
                .forEach(one -> usable.put(one.name(), one));
        metrics = List.copyOf(usable.values());
        if (usable.size() < Math.max(before.size(), new HashSet<>(names).size())) {
            skip("Metrics that only some of the files have, that have very long names, or that come after the first "
                    + MOST_METRICS + ".");
        }
        return chosen;
    }

    /** Those that every file so far has. A format that names none has only that of the profile. */
    public List<Metric> metrics(Measure read) {
        return metrics == null || metrics.isEmpty() ? List.of(Metric.of(read)) : metrics;
    }

    /** Notes a negative or wrapped count, and gives what stands in its place. */
    public long leaveOut(String which) {
        firstLeftOut = leftOut++ == 0 ? Words.shortened(which, 200) : firstLeftOut;
        return UNKNOWN;
    }

    /** Tells the user that something is doubtful. */
    public void warn(String warning) {
        if (warnings.size() < MOST_REMARKS) {
            warnings.add(warning);
        }
    }

    public void warnOfRepeat(String file, String same) {
        warn((file.equals(same)
                        ? Words.quoted(file) + " was given twice"
                        : Words.quoted(file) + " and " + Words.quoted(same) + " have the same content")
                + ", and both were counted.");
    }

    /** Tells the user that something in the file was passed over. */
    public void skip(String what) {
        if (skipped.size() < MOST_REMARKS) {
            skipped.add(what);
        }
    }

    public List<String> warnings() {
        String counts =
                "Left out " + Words.count(leftOut, "negative or wrapped count") + ", such as " + firstLeftOut + ".";
        return Stream.concat(Stream.of(counts).filter(any -> leftOut > 0), warnings.stream())
                .toList();
    }

    public List<String> skipped() {
        return List.copyOf(skipped);
    }
}
