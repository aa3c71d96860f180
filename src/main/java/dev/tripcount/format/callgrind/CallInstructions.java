package dev.tripcount.format.callgrind;

import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The instructions that made calls, in a file with addresses, and which of them chose their target at run time. */
final class CallInstructions {

    /** The first call through a PLT goes here, which does not make the site indirect. */
    private static final String RESOLVER = "_dl_runtime_resolve";

    private record Instruction(
            Symbol caller,
            long line,
            long address,
            @Nullable String inlinedFrom) {}

    private final ReadContext context;
    private final Map<String, Map<Instruction, Map<Symbol, Long>>> byCaller = new HashMap<>();
    private final List<IndirectCall> indirect = new ArrayList<>();
    private final Map<String, Set<String>> directByCallee = new HashMap<>();
    private final Set<String> calledThroughPointers = new HashSet<>();

    CallInstructions(ReadContext context) {
        this.context = context;
    }

    void add(Symbol caller, long line, long address, @Nullable String inlinedFrom, Symbol callee, long calls) {
        if (!callee.rawName().startsWith(RESOLVER)) {
            Map<Symbol, Long> targets = byCaller.computeIfAbsent(caller.key(), key -> new HashMap<>())
                    .computeIfAbsent(new Instruction(caller, line, address, inlinedFrom), added -> new HashMap<>(2));
            context.use(targets.containsKey(callee) ? 0 : Footprint.DETAIL);
            targets.merge(callee, calls, Counts::add);
        }
    }

    boolean isEmpty() {
        return byCaller.isEmpty();
    }

    /** @param place is told the position of each indirect call, and the file that it was inlined from, if any */
    void classify(String caller, @Nullable ControlFlow flow, BiConsumer<String, @Nullable String> place) {
        CallSizes sizes = flow == null || !byCaller.containsKey(caller) ? null : new CallSizes(flow);
        byCaller.getOrDefault(caller, Map.of()).forEach((instruction, targets) -> {
            Tally tally = Tally.of(targets.entrySet().stream()
                    .collect(Collectors.toMap(target -> target.getKey().key(), Map.Entry::getValue)));
            // A call into another binary goes through a table however it was written.
            boolean local = targets.keySet().stream()
                    .allMatch(target ->
                            Objects.equals(target.object(), instruction.caller().object()));
            CallSizes.Kind kind = targets.size() > 1
                    ? CallSizes.Kind.INDIRECT
                    : sizes == null || !local ? CallSizes.Kind.UNKNOWN : sizes.of(instruction.address(), tally.total());
            if (kind == CallSizes.Kind.INDIRECT) {
                String position = CallgrindReader.position(instruction.line(), instruction.address());
                place.accept(position, instruction.inlinedFrom());
                indirect.add(new IndirectCall(context.entry(caller + ":" + position), tally.total(), tally));
                tally.items().forEach(target -> calledThroughPointers.add(target.key()));
            } else if (kind == CallSizes.Kind.DIRECT) {
                directByCallee
                        .computeIfAbsent(tally.items().get(0).key(), key -> new HashSet<>())
                        .add(caller + ":" + instruction.line());
            }
        });
    }

    List<IndirectCall> indirect() {
        return indirect;
    }

    /** A few calls through a pointer take five bytes too, so no call is sure of a function that is known to have such. */
    Set<String> direct() {
        return directByCallee.entrySet().stream()
                .filter(callee -> !calledThroughPointers.contains(callee.getKey()))
                .flatMap(callee -> callee.getValue().stream().map(site -> CallCost.key(site, callee.getKey())))
                .collect(Collectors.toSet());
    }
}
