package dev.tripcount.format.collapsed;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.SamplePeriod;
import dev.tripcount.format.SampledStacks;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

final class CollapsedReader {
    /** How a frame ran: compiled, inlined, interpreted, in C1 or in the kernel. Left on, it would split a method. */
    private static final Pattern MODE = Pattern.compile("_\\[[ji01k]]$");

    private final Lines lines;
    private final ReadContext context;
    private final SampledStacks stacks;
    private final Map<String, Integer> frames = new HashMap<>();
    private final Map<Integer, Double> fractions = new HashMap<>();
    private final SamplePeriod period = new SamplePeriod();

    CollapsedReader(Lines lines, ReadContext context) {
        this.lines = lines;
        this.context = context;
        this.stacks = new SampledStacks(context);
    }

    /** Where the number that ends a line starts; 0 if it does not end in one. Frames may hold spaces. */
    static int weightStart(String line) {
        int start = Math.max(line.lastIndexOf(' '), line.lastIndexOf('\t')) + 1;
        return Lines.isNumber(line.substring(start)) ? start : 0;
    }

    /** Rust's {@code [T; N]} holds a semicolon that ends no frame. */
    static List<String> split(String stack) {
        List<String> frames = new ArrayList<>();
        int start = 0;
        for (int end = stack.indexOf(';'); end >= 0; end = stack.indexOf(';', end + 1)) {
            String frame = stack.substring(start, end);
            if (!stack.startsWith(" ", end + 1) || frame.length() > 10_000 || !opensBracket(frame)) {
                frames.add(frame);
                start = end + 1;
            }
        }
        frames.add(stack.substring(start));
        return frames;
    }

    private static boolean opensBracket(String frame) {
        return frame.chars()
                        .map(character -> (character == '[' ? 1 : 0) - (character == ']' ? 1 : 0))
                        .sum()
                > 0;
    }

    Profile read() throws IOException {
        boolean twoNumbersThroughout = true;
        String firstMessage = null;
        for (String line = lines.next(); line != null; line = lines.next()) {
            int weight = weightStart(line);
            if (weight == 0 && !Lines.isNumber(line)) {
                throw lines.broken("expected a stack, a space and a number, but the line ends "
                        + Words.quoted(line.substring(Math.max(0, line.length() - 40))));
            }
            String stack = line.substring(0, weight).strip();
            twoNumbersThroughout = twoNumbersThroughout && weightStart(stack) > 0;
            if (stack.indexOf(';') < 0 && stack.indexOf(' ') > 0 && LineKind.of(line) == LineKind.MESSAGE) {
                firstMessage = firstMessage == null ? line : firstMessage;
            }
            add(stack, line.substring(weight));
        }
        if (twoNumbersThroughout) {
            throw new ProfileException(
                    "Every line ends in two numbers, so this is a diff of two profiles. Send each of the two, and compare them here.");
        }
        if (firstMessage != null) {
            context.warn("Some lines that were read as functions look like a log's, such as "
                    + Words.quoted(firstMessage) + ". Keep other output out of the file.");
        }
        fractions.forEach((node, fraction) -> stacks.tree().add(node, Math.round(fraction)));
        if (!fractions.isEmpty()) {
            context.warn(
                    "Weights have fractions, so each stack's sum was rounded. Scale them up to keep their precision.");
        }
        return profile();
    }

    /** The unit stays "samples" whatever the weights are, since a series is known by it. */
    private Profile profile() {
        long each = fractions.isEmpty() ? period.fixed() : UNKNOWN;
        if (known(each)) {
            return stacks.profile(measure(Accuracy.SAMPLED), stacks.tree().total() / each);
        }
        return period.tooLargeForCounts() || !fractions.isEmpty()
                ? stacks.profile(measure(Accuracy.MEASURED), UNKNOWN)
                : stacks.samples(CollapsedFormat.ID, null);
    }

    private static Measure measure(Accuracy accuracy) {
        return new Measure(CollapsedFormat.ID, null, "samples", accuracy, 1);
    }

    private void add(String stack, String digits) {
        BigDecimal weight = lines.decimal(digits);
        BigDecimal whole = weight.setScale(0, RoundingMode.FLOOR);
        long count = lines.count(weight.signum() < 0 || whole.precision() > 19 ? digits : whole.toPlainString());
        if (!known(count) || weight.signum() == 0) {
            return;
        }
        int node = Stacks.ROOT;
        for (String name : split(stack)) {
            if (!name.isBlank()) {
                node = stacks.tree().child(node, frames.computeIfAbsent(name, this::frame));
            }
        }
        stacks.tree().add(node, count);
        period.add(count);
        if (whole.compareTo(weight) != 0) {
            fractions.merge(node, weight.subtract(whole).doubleValue(), Double::sum);
        }
    }

    private int frame(String spelt) {
        return stacks.frame(
                Symbol.named(MODE.matcher(context.detail(spelt).strip()).replaceFirst("")), 0, false);
    }
}
