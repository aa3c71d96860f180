package dev.tripcount.format.cpuprofile;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.SampledStacks;
import dev.tripcount.format.sourcemap.SourceMap;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts samples rather than time, since the gaps between them include start-up and can be negative. */
final class CpuProfileReader {
    private static final int UNPLACED = -2;
    private static final int BEING_PLACED = -3;

    private static final class Node {
        long id;
        String name = "";
        String url = "";
        long line = -1;
        long column = -1;
        long hits;
        List<LineCost> ticks = List.of();
        long parentId = -1;

        @Nullable
        Node parent;

        int place = UNPLACED;

        /** Moves it to where it was written. A tick has no column, so those of a minified line are dropped. */
        void follow(SourceMap map) {
            String script = url;
            SourceMap.Original start = map.at(line, Math.max(0, column), script);
            if (start != null) {
                ticks = ticks.stream()
                        .flatMap(tick -> Stream.ofNullable(map.ofLine(tick.line() - 1L, script))
                                .filter(place -> place.file().equals(start.file()))
                                .map(place -> new LineCost(place.line(), tick.selfCost(), UNKNOWN, UNKNOWN)))
                        .toList();
                url = start.file();
                line = start.line() - 1L;
            }
        }

        Symbol symbol() {
            return Symbol.inFile(name.isEmpty() ? "(anonymous)" : name, url, Symbol.plausibleLine(line + 1));
        }
    }

    private final JsonInput json;
    private final ReadContext context;
    private final SampledStacks stacks;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Long, Node> parentsOfIds = new HashMap<>();
    private final Map<Long, Long> samples = new HashMap<>();

    CpuProfileReader(JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
        this.stacks = new SampledStacks(context);
    }

    Profile read() {
        json.document(field -> {
            switch (field) {
                case "nodes" -> json.elements(() -> nodes(false));
                case "head" -> nodes(true);
                case "samples" ->
                    json.elements(
                            () -> context.use(samples.merge(json.whole(), 1L, Long::sum) == 1 ? Footprint.DETAIL : 0));
                default -> json.skip();
            }
        });
        Map<Long, Node> byId = new HashMap<>();
        nodes.forEach(node -> byId.put(node.id, node));
        samples.keySet().stream()
                .filter(id -> !byId.containsKey(id))
                .findFirst()
                .ifPresent(id -> {
                    throw broken("a sample names node " + id + ", which is not defined");
                });
        Map<String, SourceMap> maps = context.sourceMaps()
                .of(nodes.stream()
                        .map(node -> node.url)
                        .filter(url -> !url.isEmpty())
                        .collect(Collectors.toSet()));
        nodes.stream()
                .filter(node -> node.line >= 0 && maps.containsKey(node.url))
                .forEach(node -> node.follow(requireNonNull(maps.get(node.url))));
        List<Symbol> symbols =
                Symbol.withTiesBroken(nodes, Node::symbol, node -> (node.line + 1) + "." + (node.column + 1));
        Map<Node, Symbol> symbolOf = new HashMap<>();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            symbolOf.put(node, symbols.get(i));
            if (!node.url.isEmpty()) {
                node.ticks.forEach(context.lines().in(symbols.get(i).key(), node.url)::add);
            }
            node.parent =
                    node.parent == null ? parentsOfIds.getOrDefault(node.id, byId.get(node.parentId)) : node.parent;
        }
        boolean byHits = samples.isEmpty();
        for (Node node : nodes) {
            // Hit counts can disagree with the samples, and are only for a file that has none.
            long weight = byHits ? node.hits : requireNonNullElse(samples.remove(node.id), 0L);
            if (weight > 0) {
                stacks.tree().add(place(node, symbolOf), weight);
            }
        }
        return stacks.samples(CpuProfileFormat.ID, null);
    }

    /** Reads a node and, in the old layout, all those inside it, without recursion. */
    private void nodes(boolean old) {
        Deque<Node> open = new ArrayDeque<>(List.of(node(null)));
        while (!open.isEmpty()) {
            Node node = open.element();
            String field = json.nextField();
            if (field == null) {
                node.line -= old && node.line >= 0 ? 1 : 0;
                open.pop();
                if (!open.isEmpty() && json.nextElement()) {
                    open.push(node(open.element()));
                }
            } else if (old && field.equals("children")) {
                if (json.array() && json.nextElement()) {
                    open.push(node(node));
                }
            } else {
                field(node, field);
            }
        }
    }

    private Node node(@Nullable Node parent) {
        if (!json.object()) {
            throw json.unexpected("a node");
        }
        context.use(3L * Footprint.ENTRY);
        Node node = new Node();
        node.parent = parent;
        nodes.add(node);
        return node;
    }

    private void field(Node node, String field) {
        switch (field) {
            case "id" -> node.id = json.whole();
            case "parent" -> node.parentId = json.whole();
            case "hitCount" -> node.hits = json.countOrLeaveOut(context);
            case "children" ->
                json.elements(() -> context.use(parentsOfIds.put(json.whole(), node) == null ? Footprint.DETAIL : 0));
            case "positionTicks" -> node.ticks = ticks();
            case "callFrame" -> json.fields(inner -> frameField(node, inner));
            default -> frameField(node, field);
        }
    }

    /** V8 says on which line a sample was only for the innermost frame. */
    private List<LineCost> ticks() {

        List<LineCost> ticks = new ArrayList<>();
        json.elements(() -> {
            context.use(Footprint.DETAIL);
            long[] lineAndTicks = new long[2];
            json.fields(field -> {
                switch (field) {
                    case "line" -> lineAndTicks[0] = json.small();
                    case "ticks" -> lineAndTicks[1] = json.countOrLeaveOut(context);
                    default -> json.skip();
                }
            });
            ticks.add(new LineCost((int) lineAndTicks[0], lineAndTicks[1], UNKNOWN, UNKNOWN));
        });
        return ticks;
    }

    private void frameField(Node node, String field) {
        switch (field) {
            case "functionName" -> node.name = context.detail(json.string());
            case "url" -> node.url = context.detail(Words.shortened(json.string(), 1_000));
            case "lineNumber" -> node.line = json.whole();
            case "columnNumber" -> node.column = json.whole();
            default -> json.skip();
        }
    }

    /** Puts a node in the tree, after those of its ancestors that are not there yet. The root is no function. */
    private int place(Node leaf, Map<Node, Symbol> symbols) {
        Deque<Node> waiting = new ArrayDeque<>();
        Node above = leaf;
        while (above != null && above.place == UNPLACED) {
            above.place = BEING_PLACED;
            waiting.push(above);
            above = above.parent;
        }
        if (above != null && above.place == BEING_PLACED) {
            throw broken("node " + above.id + " is its own ancestor");
        }
        int place = above == null ? Stacks.ROOT : above.place;
        for (Node node : waiting) {
            if (node.parent != null || !node.name.equals("(root)")) {
                place = stacks.tree().child(place, stacks.frame(requireNonNull(symbols.get(node)), 0, false));
            }
            node.place = place;
        }
        return place;
    }

    private static ProfileException broken(String fault) {
        return new ProfileException("This is a V8 CPU profile, but broken: " + fault + ". Record it again.");
    }
}
