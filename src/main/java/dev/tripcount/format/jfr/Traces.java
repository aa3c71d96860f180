package dev.tripcount.format.jfr;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.tripcount.format.SampledStacks;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import org.jspecify.annotations.Nullable;

/** Adds one chunk's stack traces to a tree. Each trace, method and frame is worked out once. */
final class Traces {

    private enum FrameKind {
        PLAIN(0),
        INLINED(1),
        NOT_JAVA(2);

        private final int bits;

        FrameKind(int bits) {
            this.bits = bits;
        }
    }

    /**
     * @param bare its name in a frame that is not Java's
     * @param frames their ids in the tree, by line and kind
     */
    private record Method(Symbol symbol, Symbol bare, LongIntHashMap frames) {}

    /** @param truncated whether the stack lacks its outer end */
    record Trace(int leaf, boolean truncated) {}

    private static final int METHOD_BYTES = 600;

    private final Chunk chunk;
    private final SampledStacks stacks;
    private final LongObjectHashMap<Trace> traces = new LongObjectHashMap<>();
    private final LongObjectHashMap<Method> methods = new LongObjectHashMap<>();
    private final LongObjectHashMap<FrameKind> kinds = new LongObjectHashMap<>();
    private final IntArrayList leafFirst = new IntArrayList();

    Traces(Chunk chunk, SampledStacks stacks) {
        this.chunk = chunk;
        this.stacks = stacks;
    }

    Trace of(Struct event) {
        int position = event.positionOf("stackTrace");
        Trace trace = position == Type.ABSENT ? new Trace(Stacks.ROOT, false) : traces.get(position);
        if (trace == null) {
            chunk.hold(Chunk.KEY_BYTES + Footprint.BUCKET);
            trace = trace(event.typeOf("stackTrace"), chunk.at(position));
            traces.put(position, trace);
        }
        return trace;
    }

    /** Takes the fields in turn, since a {@link Struct} would go through the frames twice. */
    private Trace trace(Type type, Cursor in) {
        boolean truncated = false;
        leafFirst.elementsCount = 0;
        for (int i = 0; i < type.size(); i++) {
            Type.Field field = type.field(i);
            if (field.name().equals("frames") && field.array() && !field.pooled()) {
                readFrames(field.type(), in);
            } else {
                truncated |= field.read(in, 0) != 0 && field.name().equals("truncated");
            }
        }
        int node = Stacks.ROOT;
        for (int i = leafFirst.size() - 1; i >= 0; i--) {
            node = stacks.tree().child(node, leafFirst.get(i));
        }
        return new Trace(node, truncated);
    }

    private void readFrames(Type type, Cursor in) {
        int methodAt = type.indexOf("method");
        int lineAt = type.indexOf("lineNumber");
        int kindAt = type.indexOf("type");
        if (methodAt == Type.ABSENT || lineAt == Type.ABSENT || kindAt == Type.ABSENT) {
            throw in.broken("its frames lack a method, a line or a type");
        }
        long[] values = new long[type.size()];
        int count = in.count();
        chunk.hold(2L * Integer.BYTES * Math.max(0, count - leafFirst.buffer.length));
        for (; count > 0; count--) {
            int start = in.position();
            type.readFields(in, values);
            Method method = methods.get(values[methodAt]);
            FrameKind kind = kinds.get(values[kindAt]);
            if (method == null || kind == null) {
                Struct frame = new Struct(type, chunk.at(start));
                method = method == null ? method(values[methodAt], frame.struct("method")) : method;
                kind = kind == null ? kind(values[kindAt], frame.text("type")) : kind;
            }
            leafFirst.add(frame(method, Math.max((int) values[lineAt], 0), kind));
        }
    }

    private Method method(long key, @Nullable Struct described) {
        Symbol symbol = MethodNames.of(described);
        chunk.hold(METHOD_BYTES + 2L * symbol.rawName().length());
        Method method = new Method(symbol, MethodNames.bare(described), new LongIntHashMap());
        methods.put(key, method);
        return method;
    }

    private FrameKind kind(long key, String description) {
        FrameKind kind = switch (description) {
            case "Inlined" -> FrameKind.INLINED;
            case "C++", "Kernel" -> FrameKind.NOT_JAVA;
            default -> FrameKind.PLAIN;
        };
        chunk.hold(Chunk.KEY_BYTES);
        kinds.put(key, kind);
        return kind;
    }

    private int frame(Method method, int line, FrameKind kind) {
        long place = (long) line << 2 | kind.bits;
        int frame = method.frames().getOrDefault(place, Type.ABSENT);
        if (frame == Type.ABSENT) {
            chunk.hold(Chunk.KEY_BYTES);
            frame = stacks.frame(
                    kind == FrameKind.NOT_JAVA ? method.bare() : method.symbol(), line, kind == FrameKind.INLINED);
            method.frames().put(place, frame);
        }
        return frame;
    }
}
