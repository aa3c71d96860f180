package dev.tripcount.format.pprof;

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
    private final Map<List<Integer>, Integer> locations = new LinkedHashMap<>();

    private PprofWriter(Profile profile, CodedOutputStream out) {
        this.profile = profile;
        this.stacks = profile.stacks();
        this.out = out;
    }

    public static void write(Profile profile, OutputStream target) throws IOException {
        try (OutputStream packed = new GZIPOutputStream(CloseShieldOutputStream.wrap(target), 1 << 16)) {
            CodedOutputStream out = CodedOutputStream.newInstance(packed);
            new PprofWriter(profile, out).write();
            out.flush();
        }
    }

    private void write() throws IOException {
        Measure measure = profile.measure();
        boolean samples = measure.weightUnit().equals("samples");
        byte[] type = numbers(
                string(samples ? "samples" : requireNonNullElse(measure.metric(), "cost")),
                string(samples ? "count" : measure.weightUnit()));
        out.writeByteArray(1, type);
        for (int node = 0; node < stacks.size(); node++) {
            if (stacks.weights()[node] > 0) {
                out.writeByteArray(2, sample(node));
            }
        }
        // One mapping that claims to be symbolised, so that tools look for no binary.
        out.writeByteArray(3, numbers(1, 0, 0, 0, 0, 0, 1, 1, 1, 1));
        writeLocations();
        for (int i = 0; i < profile.functions().size(); i++) {
            Symbol symbol = profile.functions().get(i).symbol();
            out.writeByteArray(
                    5,
                    numbers(
                            i + 1,
                            string(symbol.name()),
                            string(symbol.rawName()),
                            string(requireNonNullElse(symbol.file(), "")),
                            symbol.line()));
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

    private byte[] sample(int leaf) throws IOException {
        return message(sample -> {
            List<Integer> frames = new ArrayList<>();
            for (int node : stacks.frame(leaf).function().equals(Stacks.NO_STACK)
                    ? new int[0]
                    : stacks.upFrom(leaf).toArray()) {
                frames.add(stacks.frameIds()[node]);
                if (!stacks.frame(node).inlined() || stacks.parents()[node] == Stacks.ROOT) {
                    sample.writeUInt64(
                            1, locations.computeIfAbsent(List.copyOf(frames), added -> locations.size() + 1));
                    frames.clear();
                }
            }
            sample.writeInt64(2, stacks.weights()[leaf]);
        });
    }

    private void writeLocations() throws IOException {
        int[] functions = stacks.functionsOfFrames(profile.functions());
        for (Map.Entry<List<Integer>, Integer> location : locations.entrySet()) {
            out.writeByteArray(4, message(fields -> {
                fields.writeUInt64(1, location.getValue());
                fields.writeUInt64(2, 1);
                for (int frame : location.getKey()) {
                    fields.writeByteArray(
                            4,
                            numbers(
                                    functions[frame] + 1,
                                    stacks.frames().get(frame).line()));
                }
            }));
        }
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
