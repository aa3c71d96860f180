package dev.tripcount.format.iprof;

import dev.tripcount.format.JavaNames;
import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A file's tables of types and methods, whose ids mean nothing outside it. */
final class Methods {
    private static final class Entry {
        long id;
        String name = "";
        long[] signature = {};
    }

    private final ReadContext context;
    private final Map<Long, String> types = new HashMap<>();
    private final Map<Long, Symbol> symbols = new HashMap<>();

    Methods(JsonInput json, ReadContext context) {
        this.context = context;
        List<Entry> methods = new ArrayList<>();
        json.document(field -> {
            switch (field) {
                case "version" -> checkVersion(json.string());
                case "types" ->
                    json.elements(() -> {
                        Entry type = entry(json);
                        types.put(type.id, JavaNames.type(type.name));
                    });
                case "methods" -> json.elements(() -> methods.add(entry(json)));
                default -> json.skip();
            }
        });
        // A bridge method differs from the one that it calls only in its return type.
        List<Symbol> named = Symbol.withTiesBroken(
                methods, this::symbol, method -> method.signature.length < 2 ? "" : type(method.signature[1]));
        IntStream.range(0, methods.size()).forEach(i -> symbols.put(methods.get(i).id, named.get(i)));
    }

    private static void checkVersion(String version) {
        if (version.matches("0\\.[0-3]\\..*")) {
            throw new ProfileException("This is an iprof file of version " + Words.shortened(version, 20)
                    + ", whose layout cannot be read. Profile with a GraalVM that writes version 0.4.0 or later.");
        }
    }

    private Entry entry(JsonInput json) {
        Entry entry = new Entry();
        context.use(Footprint.ENTRY);
        json.fields(field -> {
            switch (field) {
                case "id" -> entry.id = json.whole();
                case "name" -> entry.name = context.detail(json.string());
                case "signature" -> entry.signature = json.numbers(0);
                default -> json.skip();
            }
        });
        return entry;
    }

    private Symbol symbol(Entry method) {
        String owner = method.signature.length == 0 ? "" : type(method.signature[0]) + ".";
        return Symbol.named(context.detail(owner
                + method.name
                + Arrays.stream(method.signature)
                        .skip(2)
                        .limit(255)
                        .mapToObj(this::type)
                        .collect(Collectors.joining(",", "(", ")"))));
    }

    String type(long id) {
        return Objects.requireNonNullElseGet(types.get(id), () -> unresolved("type", id));
    }

    Symbol method(long id) {
        return Objects.requireNonNullElseGet(symbols.get(id), () -> Symbol.named(unresolved("method", id)));
    }

    private String unresolved(String kind, long id) {
        context.warn("Some " + kind + " ids are not in the file's table, and are shown as \"" + kind + " #id\".");
        return kind + " #" + id;
    }
}
