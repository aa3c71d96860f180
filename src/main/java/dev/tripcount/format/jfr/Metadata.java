package dev.tripcount.format.jfr;

import static java.util.Objects.requireNonNullElse;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the event that describes a chunk's types: a table of strings, then a tree of elements like XML's. */
final class Metadata {

    private static final int DEEPEST = 32;
    private static final int TYPE_BYTES = 400;

    private final Cursor in;
    private final LongConsumer memory;
    private final List<String> strings = new ArrayList<>();
    private final LongObjectHashMap<Type> types = new LongObjectHashMap<>();

    private Metadata(Cursor in, LongConsumer memory) {
        this.in = in;
        this.memory = memory;
    }

    /**
     * @param event a cursor just past the event's type
     * @return the types by id
     */
    static LongObjectHashMap<Type> types(Cursor event, LongConsumer memory) {
        Metadata metadata = new Metadata(event, memory);
        metadata.read();
        return metadata.types;
    }

    private void read() {
        // Its start, its duration and its own id.
        for (int i = 0; i < 3; i++) {
            in.number();
        }
        for (int left = in.count(); left > 0; left--) {
            String text = requireNonNullElse(in.string(), "");
            memory.accept(Footprint.DETAIL + text.length());
            strings.add(text);
        }
        element(new ArrayList<>(), 0);
    }

    /** @param siblings the fields of the class that the element is in */
    private void element(List<Type.Field> siblings, int depth) {
        if (depth > DEEPEST) {
            throw in.broken("its metadata is nested too deeply");
        }
        String kind = string();
        Map<String, String> attributes = new HashMap<>();
        for (int left = in.count(); left > 0; left--) {
            attributes.put(string(), string());
        }
        List<Type.Field> fields = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            element(fields, depth + 1);
        }
        String name = attributes.getOrDefault("name", "");
        if (kind.equals("class")) {
            type(attributes.get("id")).describe(name, fields);
        } else if (kind.equals("field")) {
            memory.accept(Footprint.DETAIL);
            siblings.add(new Type.Field(
                    name,
                    type(attributes.get("class")),
                    Boolean.parseBoolean(attributes.get("constantPool")),
                    !attributes.getOrDefault("dimension", "0").equals("0")));
        }
    }

    private Type type(@Nullable String id) {
        try {
            long key = Long.parseLong(requireNonNullElse(id, ""));
            if (!types.containsKey(key)) {
                memory.accept(TYPE_BYTES);
                types.put(key, new Type());
            }
            return types.get(key);
        } catch (NumberFormatException wrong) {
            throw in.broken("a type's id is not a number");
        }
    }

    private String string() {
        long index = in.number();
        if (index < 0 || index >= strings.size()) {
            throw in.broken("its metadata uses a string that it does not have");
        }
        return strings.get((int) index);
    }
}
