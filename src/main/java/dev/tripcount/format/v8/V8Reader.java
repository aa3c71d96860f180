package dev.tripcount.format.v8;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.TestTable;
import dev.tripcount.format.sourcemap.SourceMap;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads one document, as Node writes it, or one after another, each of which may name its test. */
final class V8Reader {

    /** @param ranges a start, an end and a count for the function, and then for each block that ran another number of times */
    record Function(String name, long[] ranges) {

        long start() {
            return ranges[0];
        }
    }

    record Script(String url, List<Function> functions) {}

    static final class Document {
        final List<Script> scripts = new ArrayList<>();
        String test = TestCosts.OUTSIDE;
        String signature = TestTable.NO_SIGNATURE;
    }

    private static final int TOKEN_BYTES = 40;

    final List<Document> documents = new ArrayList<>();
    final Map<String, int[]> lineLengths = new HashMap<>();
    final Map<String, SourceMap> maps = new HashMap<>();
    final Map<String, long[]> tokenOffsets = new HashMap<>();

    private final JsonInput json;
    private final ReadContext context;
    private boolean hasBlocks;
    private boolean hasFunctions;
    private long largestCount;

    V8Reader(JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
        while (json.nextDocument()) {
            documents.add(document());
        }
        if (hasFunctions && !hasBlocks && largestCount <= 1) {
            throw new ProfileException(
                    "This V8 coverage says only whether each function ran, and has no counts."
                            + " Record it with: NODE_V8_COVERAGE=FOLDER node app.js, or with callCount and detailed in the inspector.");
        }
    }

    private Document document() {
        context.use(Footprint.ENTRY);
        Document document = new Document();
        json.fields(field -> {
            switch (field) {
                case "result" -> json.elements(() -> script(document));
                case "source-map-cache" -> json.fields(this::cached);
                case "test" -> document.test = context.detail(json.string());
                case "signature" -> document.signature = context.detail(json.string());
                default -> json.skip();
            }
        });
        return document;
    }

    private void script(Document document) {
        String[] url = {""};
        List<Function> functions = new ArrayList<>();
        json.fields(field -> {
            switch (field) {
                case "url" -> url[0] = Words.shortened(json.string(), 1_000);
                case "functions" -> json.elements(() -> functions.add(function()));
                default -> json.skip();
            }
        });
        if (url[0].isEmpty() || url[0].startsWith("node:")) {
            context.skip("Node's own scripts, and code that was evaluated without a name.");
            context.release(functions.stream().mapToLong(V8Reader::bytes).sum());
        } else {
            document.scripts.add(new Script(context.detail(url[0]), functions));
        }
    }

    private static long bytes(Function function) {
        return Footprint.DETAIL + function.name().length() + (long) Long.BYTES * function.ranges().length;
    }

    private Function function() {
        String[] name = {""};
        LongArrayList ranges = new LongArrayList();
        json.fields(field -> {
            switch (field) {
                case "functionName" -> name[0] = context.detail(json.string());
                case "isBlockCoverage" -> hasBlocks |= Boolean.TRUE.equals(json.scalar());
                case "ranges" -> json.elements(() -> ranges.add(range()));
                default -> json.skip();
            }
        });
        if (ranges.isEmpty()) {
            throw json.broken("is a function without ranges");
        }
        hasFunctions = true;
        return new Function(name[0], ranges.toArray());
    }

    private long[] range() {
        context.use(3 * Long.BYTES);
        long[] range = new long[3];
        json.fields(field -> {
            switch (field) {
                case "startOffset" -> range[0] = json.small();
                case "endOffset" -> range[1] = json.small();
                case "count" -> range[2] = json.countOrLeaveOut(context);
                default -> json.skip();
            }
        });
        largestCount = Math.max(largestCount, range[2]);
        return range;
    }

    private int[] numbers(int bytesForEach) {
        IntArrayList numbers = new IntArrayList();
        json.elements(() -> {
            context.use(bytesForEach);
            numbers.add(json.small());
        });
        return numbers.toArray();
    }

    /** Each process repeats those of the scripts that it loaded. */
    private void cached(String url) {
        if (lineLengths.containsKey(url)) {
            json.skip();
            return;
        }
        json.fields(field -> {
            if (field.equals("lineLengths")) {
                lineLengths.put(context.detail(url), numbers(Long.BYTES));
            } else if (field.equals("tokens")) {
                long[] offsets =
                        Arrays.stream(numbers(TOKEN_BYTES)).asLongStream().toArray();
                Arrays.parallelPrefix(offsets, Long::sum);
                tokenOffsets.put(url, offsets);
            } else if (field.equals("data") && !json.isNull()) {
                maps.put(url, new SourceMap(json, context));
            } else {
                json.skip();
            }
        });
    }
}
