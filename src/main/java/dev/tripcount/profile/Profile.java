package dev.tripcount.profile;

import dev.tripcount.profile.lines.FunctionLines;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The counts of one run of a program, in one metric. Each list is sorted by key, and holds each key once.
 *
 * @param inlinedSites by location, the file of each site that was inlined from another than its function's
 * @param directCalls each call that is known to name its target, as the {@link CallCost#key} of its site and its callee.
 *     Only for a format whose indirect calls are not all known
 * @param tests empty unless its costs are known for each test
 * @param lines empty unless its format has figures for each line that its stacks or blocks do not imply
 */
public record Profile(
        Header header,
        List<FunctionCounts> functions,
        List<Branch> branches,
        List<Loop> loops,
        List<Block> blocks,
        List<IndirectCall> indirectCalls,
        Stacks stacks,
        List<CallCost> callCosts,
        Map<String, String> inlinedSites,
        Set<String> directCalls,
        ProducerRecords producerRecords,
        List<TestCosts> tests,
        List<FunctionLines> lines,
        Parts parts) {

    public Profile(
            Header header,
            List<FunctionCounts> functions,
            List<Branch> branches,
            List<Loop> loops,
            List<Block> blocks,
            List<IndirectCall> indirectCalls) {
        this(
                header,
                functions,
                branches,
                loops,
                blocks,
                indirectCalls,
                Stacks.NONE,
                List.of(),
                Map.of(),
                Set.of(),
                ProducerRecords.NONE,
                List.of(),
                List.of(),
                Parts.NONE);
    }

    /** Sorts each section, and sums the entries that share a key. */
    public Profile {
        functions = Keyed.summed(functions);
        branches = Keyed.summed(branches);
        loops = Keyed.summed(loops);
        blocks = Keyed.summed(blocks);
        indirectCalls = Keyed.summed(indirectCalls);
        callCosts = Keyed.summed(callCosts);
        tests = Keyed.summed(tests);
        lines = Keyed.summed(lines);
        inlinedSites = Collections.unmodifiableMap(new TreeMap<>(inlinedSites));
        directCalls = Set.copyOf(directCalls);
    }

    public static ProfileBuilder with(Header header, List<FunctionCounts> functions) {
        return new Profile(header, functions, List.of(), List.of(), List.of(), List.of()).copy();
    }

    public ProfileBuilder copy() {
        return new ProfileBuilder(this);
    }

    /** Whether calls between functions are counted, as opposed to seen in stacks. */
    public boolean countsCalls() {
        return stacks.size() == 0 || measure().format().equals(Measure.NATIVE);
    }

    public Measure measure() {
        return header.measure();
    }

    public boolean records(Section section) {
        return header.recorded().contains(section);
    }

    public int size(Section section) {
        return switch (section) {
            case FUNCTIONS -> functions.size();
            case BRANCHES -> branches.size();
            case LOOPS -> loops.size();
            case BLOCKS -> blocks.size();
            case INDIRECT_CALLS -> indirectCalls.size();
            case STACKS -> stacks.distinct();
        };
    }

    public Profile withHeader(Header other) {
        return copy().header(other).build();
    }

    public Profile withFunctions(List<FunctionCounts> others) {
        return copy().functions(others).build();
    }

    /** @param readable by raw name */
    public Profile withReadableNames(Map<String, String> readable) {
        List<FunctionCounts> named = functions.stream()
                .map(it -> new FunctionCounts(
                        it.key(),
                        it.symbol().readableAs(readable.getOrDefault(it.symbol().rawName(), it.name())),
                        it.calls(),
                        it.selfCost(),
                        it.totalCost(),
                        it.callSites()))
                .toList();
        return withFunctions(named);
    }

    public @Nullable FunctionCounts function(String key) {
        int index = Keyed.indexOf(functions, key);
        return index < 0 ? null : functions.get(index);
    }

    /** The position of the function with the longest key that, with a colon, starts a location; or −1. */
    public int ownerIndex(String location) {
        for (int colon = location.lastIndexOf(':'); colon >= 0; colon = location.lastIndexOf(':', colon - 1)) {
            int index = Keyed.indexOf(functions, location.substring(0, colon));
            if (index >= 0) {
                return index;
            }
        }
        return -1;
    }

    public @Nullable FunctionCounts owner(String location) {
        int index = ownerIndex(location);
        return index < 0 ? null : functions.get(index);
    }

    /** The function with this key, else the one that this location is in. */
    public @Nullable FunctionCounts functionOrOwner(String keyOrLocation) {
        FunctionCounts function = function(keyOrLocation);
        return function == null ? owner(keyOrLocation) : function;
    }

    /** The readable name of an indirect call's target. */
    public String targetName(String target) {
        FunctionCounts function = function(target);
        return function == null ? target : function.name();
    }

    /** A location, or a key, with its function's readable name in place of the key. */
    public String readable(String location) {
        FunctionCounts owner = functionOrOwner(location);
        return owner == null
                ? location
                : owner.name() + location.substring(owner.key().length());
    }
}
