package dev.tripcount.format.pprof;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.CodedOutputStream;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writes a profile's stacks as gzipped pprof, with lines, inlined frames and start lines, which Go's PGO needs. */
public final class PprofWriter {
    private final Profile profile;
    private final Stacks stacks;
    private final CodedOutputStream out;
    private final Map<String, Integer> strings = new LinkedHashMap<>(Map.of("", 0));
    /** A location is a frame and those inlined into it, from the innermost. */
    private final Map<List<Line>, Integer> locations = new LinkedHashMap<>();

    private final List<Line> frames;
    private final boolean withCalls;

    /** @param function its position in the profile */
    private record Line(int function, int line) {}

    private PprofWriter(Profile profile, CodedOutputStream out) {
        this.profile = profile;
        this.stacks = profile.stacks();
        this.out = out;
        int[] functions = stacks.functionsOfFrames(profile.functions());
        this.frames = IntStream.range(0, functions.length)
                .mapToObj(frame ->
                        new Line(functions[frame], stacks.frames().get(frame).line()))
                .toList();
        this.withCalls = profile.functions().stream().anyMatch(function -> known(function.calls()));
    }

    public static void write(Profile profile, List<String> warnings, OutputStream target) throws IOException {
        try (OutputStream packed = new GZIPOutputStream(CloseShieldOutputStream.wrap(target), 1 << 16)) {
            CodedOutputStream out = CodedOutputStream.newInstance(packed);
            new PprofWriter(profile, out).write(warnings);
            out.flush();
        }
    }

    private void write(List<String> warnings) throws IOException {
        Measure measure = profile.measure();
        boolean samples = measure.weightUnit().equals("samples");
        byte[] type = numbers(
                string(samples ? "samples" : requireNonNullElse(measure.metric(), "cost")),
                string(samples ? "count" : measure.weightUnit()));
        // The weights come last, since that sample type is the one that tools show.
        if (withCalls) {
            out.writeByteArray(1, numbers(string(Extensions.CALLS), string("count")));
        }
        out.writeByteArray(1, type);
        writeSamples();
        // One mapping that claims to be symbolised, so that tools look for no binary.
        out.writeByteArray(3, numbers(1, 0, 0, 0, 0, 0, 1, 1, 1, 1));
        writeLocations();
        for (int i = 0; i < profile.functions().size(); i++) {
            out.writeByteArray(5, function(i + 1, profile.functions().get(i).symbol()));
        }
        for (String comment : Extensions.comments(measure.samplingRate(), warnings)) {
            out.writeInt64(13, string(comment));
        }
        for (String text : strings.keySet()) {
            out.writeString(6, text);
        }
        if (profile.header().totalSamples() > 0) {
            out.writeByteArray(11, type);
            out.writeInt64(
                    12, Arrays.stream(stacks.weights()).sum() / profile.header().totalSamples());
        }
    }

    private void writeSamples() throws IOException {
        for (int node = 0; node < stacks.size(); node++) {
            if (stacks.weights()[node] > 0) {
                out.writeByteArray(2, sample(stack(node), 0, stacks.weights()[node]));
            }
        }
        for (int function = 0; function < profile.functions().size(); function++) {
            long calls = profile.functions().get(function).calls();
            if (known(calls)) {
                out.writeByteArray(2, sample(new int[] {location(List.of(new Line(function, 0)))}, calls, 0));
            }
        }
    }

    /** The ids of a stack's locations, from the innermost. */
    private int[] stack(int leaf) {
        if (stacks.frame(leaf).function().equals(Stacks.NO_STACK)) {
            return new int[0];
        }
        IntStream.Builder ids = IntStream.builder();
        List<Line> lines = new ArrayList<>();
        for (int node : stacks.upFrom(leaf).toArray()) {
            lines.add(frames.get(stacks.frameIds()[node]));
            if (!stacks.frame(node).inlined() || stacks.parents()[node] == Stacks.ROOT) {
                ids.add(location(List.copyOf(lines)));
                lines.clear();
            }
        }
        return ids.build().toArray();
    }

    private int location(List<Line> lines) {
        return locations.computeIfAbsent(lines, added -> locations.size() + 1);
    }

    private byte[] sample(int[] stack, long calls, long weight) throws IOException {
        return message(fields -> {
            for (int location : stack) {
                fields.writeUInt64(1, location);
            }
            if (withCalls) {
                fields.writeInt64(2, calls);
            }
            fields.writeInt64(2, weight);
        });
    }

    private void writeLocations() throws IOException {
        for (Map.Entry<List<Line>, Integer> location : locations.entrySet()) {
            out.writeByteArray(4, message(fields -> {
                fields.writeUInt64(1, location.getValue());
                fields.writeUInt64(2, 1);
                for (Line line : location.getKey()) {
                    fields.writeByteArray(4, numbers(line.function() + 1, line.line()));
                }
            }));
        }
    }

    /** An anonymous function says that it has no variant, or the reader would give it one. */
    private byte[] function(int id, Symbol symbol) throws IOException {
        return message(fields -> {
            fields.writeRawBytes(numbers(
                    id,
                    string(symbol.name()),
                    string(symbol.rawName()),
                    string(requireNonNullElse(symbol.file(), "")),
                    symbol.line()));
            if (symbol.object() != null) {
                fields.writeInt64(Extensions.OBJECT_FIELD, string(symbol.object()));
            }
            if (symbol.variant() != null || symbol.rawName().equals(Tables.ANONYMOUS)) {
                fields.writeInt64(Extensions.VARIANT_FIELD, string(requireNonNullElse(symbol.variant(), "")));
            }
        });
    }

    private int string(String text) {
        return strings.computeIfAbsent(text, added -> strings.size());
    }

    /** A message whose fields, from 1, are these numbers. */
    private static byte[] numbers(int... values) throws IOException {
        return message(fields -> {
            for (int i = 0; i < values.length; i++) {
                fields.writeInt64(i + 1, values[i]);
            }
        });
    }

    private static byte[] message(IOConsumer<CodedOutputStream> fields) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream message = CodedOutputStream.newInstance(bytes, 64);
        fields.accept(message);
        message.flush();
        return bytes.toByteArray();
    }
}
