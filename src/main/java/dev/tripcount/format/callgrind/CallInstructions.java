package dev.tripcount.format.callgrind;

import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells which of the instructions that made calls, in a file with addresses, chose their target at run time. */
final class CallInstructions {

    private final ReadContext context;
    private final List<IndirectCall> indirect = new ArrayList<>();
    private final Map<String, Set<String>> directByCallee = new HashMap<>();
    private final Set<String> calledThroughPointers = new HashSet<>();

    CallInstructions(ReadContext context) {
        this.context = context;
    }

    void classify(FunctionSums caller) {
        if (caller.callsByInstruction.isEmpty()) {
            return;
        }
        CallSizes sizes = new CallSizes(caller.flow);
        caller.callsByInstruction.forEach((instruction, targets) -> {
            List<Tally.Item> items = new ArrayList<>();
            targets.forEach((target, calls) -> items.add(new Tally.Item(target.key, calls)));
            Tally tally = new Tally(items);
            // A call into another binary goes through a table however it was written.
            boolean local = targets.keySet().stream()
                    .allMatch(target -> Objects.equals(target.symbol.object(), caller.symbol.object()));
            CallSizes.Kind kind = targets.size() > 1
                    ? CallSizes.Kind.INDIRECT
                    : local ? sizes.of(instruction.address(), tally.total()) : CallSizes.Kind.UNKNOWN;
            if (kind == CallSizes.Kind.INDIRECT) {
                String position = CallgrindReader.position(instruction.line(), instruction.address());
                caller.place(position, instruction.inlinedFrom());
                indirect.add(new IndirectCall(context.entry(caller.key + ":" + position), tally.total(), tally));
                tally.items().forEach(target -> calledThroughPointers.add(target.key()));
            } else if (kind == CallSizes.Kind.DIRECT) {
                directByCallee
                        .computeIfAbsent(tally.items().get(0).key(), key -> new HashSet<>())
                        .add(caller.key + ":" + instruction.line());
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
