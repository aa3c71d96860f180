package dev.tripcount.collector.agent.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A place where a method finds a cache empty, and fills it. The cache is a field of the method's object or class, or a
 * map in such a field, or a class of static methods that is named as a cache.
 *
 * @param test the jump that finds it empty, or a call that both looks and fills
 * @param ends the instructions before which the filling is over: those after a store, and those that lead to none
 */
public record CacheFill(AbstractInsnNode test, boolean isStatic, List<AbstractInsnNode> ends) {
    /** @param name of a field or a class */
    private record Cache(String name, boolean isStatic, boolean isMap) {}

    private record Store(FlowBlock block, AbstractInsnNode node) {}

    public static List<CacheFill> in(String owner, MethodNode method) {
        if (method.name.startsWith("<") || !mayFill(method)) {
            return List.of();
        }
        Origins origins = new Origins(owner, method);
        List<FlowBlock> blocks = new FlowGraph(method).blocks();
        List<CacheFill> fills = new ArrayList<>();
        for (FlowBlock block : blocks) {
            for (AbstractInsnNode node : block.instructions) {
                if (node instanceof MethodInsnNode call && computes(call)) {
                    map(call, origins)
                            .ifPresent(
                                    cache -> fills.add(new CacheFill(call, cache.isStatic(), List.of(call.getNext()))));
                } else if (isTest(node)) {
                    origins.of(node, 0).stream()
                            .flatMap(origin -> read(origin, origins).stream())
                            .flatMap(cache -> between(block, cache, blocks, origins).stream())
                            .findFirst()
                            .ifPresent(fills::add);
                }
            }
        }
        return fills;
    }

    /** A quick look, since finding origins is slow. */
    private static boolean mayFill(MethodNode method) {
        Set<String> read = new HashSet<>();
        boolean looksUp = false;
        boolean tested = false;
        boolean may = false;
        for (AbstractInsnNode node : method.instructions) {
            tested |= isTest(node);
            if (node instanceof FieldInsnNode field && isFlagOrObject(field)) {
                may |= isWrite(field) && tested && read.contains(field.name);
                read.add(isWrite(field) ? "" : field.name);
            } else if (node instanceof MethodInsnNode call) {
                may |= computes(call) || (tested && looksUp && puts(call));
                looksUp |= looksUp(call);
            } else if (node.getOpcode() == Opcodes.JSR
                    || (node.getOpcode() == Opcodes.ASTORE
                            && ((VarInsnNode) node).var == 0
                            && (method.access & Opcodes.ACC_STATIC) == 0)) {
                return false;
            }
        }
        return may;
    }

    private static boolean isTest(AbstractInsnNode node) {
        int code = node.getOpcode();
        return code == Opcodes.IFNULL || code == Opcodes.IFNONNULL || code == Opcodes.IFEQ || code == Opcodes.IFNE;
    }

    private static boolean isFlagOrObject(FieldInsnNode field) {
        return field.desc.equals("Z") || field.desc.length() > 1;
    }

    private static boolean isWrite(FieldInsnNode field) {
        return field.getOpcode() == Opcodes.PUTFIELD || field.getOpcode() == Opcodes.PUTSTATIC;
    }

    private static boolean computes(MethodInsnNode call) {
        return call.name.equals("computeIfAbsent");
    }

    private static boolean looksUp(MethodInsnNode call) {
        return (call.name.startsWith("get") && !call.desc.startsWith("()") && call.desc.endsWith(";"))
                || (call.name.equals("containsKey") && call.desc.endsWith("Z"));
    }

    private static boolean puts(MethodInsnNode call) {
        return call.name.startsWith("put") || (call.name.startsWith("add") && call.name.contains("Cache"));
    }

    /** The cache that an instruction reads. */
    private static Optional<Cache> read(AbstractInsnNode origin, Origins origins) {
        if (origin instanceof MethodInsnNode call) {
            return looksUp(call) ? map(call, origins) : Optional.empty();
        }
        return held(Set.of(origin), false, origins);
    }

    /** The cache that a method is called on. */
    private static Optional<Cache> map(MethodInsnNode call, Origins origins) {
        return call.getOpcode() == Opcodes.INVOKESTATIC && call.owner.endsWith("Cache")
                ? Optional.of(new Cache(call.owner, true, true))
                : held(origins.ofReceiver(call), true, origins);
    }

    /** The cache that a value is, if the method's object or class holds it. */
    private static Optional<Cache> held(Set<AbstractInsnNode> value, boolean isMap, Origins origins) {
        for (AbstractInsnNode origin : value) {
            if (origin instanceof FieldInsnNode field && isFlagOrObject(field)) {
                boolean isStatic = field.getOpcode() == Opcodes.GETSTATIC;
                if (isStatic || Origins.isThis(origins.of(field, 0))) {
                    return Optional.of(new Cache(field.name, isStatic, isMap));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean stores(AbstractInsnNode node, Cache cache, Origins origins) {
        if (cache.isMap()) {
            return node instanceof MethodInsnNode call
                    && puts(call)
                    && (Origins.isThis(origins.ofReceiver(call))
                            || map(call, origins).equals(Optional.of(cache)));
        }
        return node instanceof FieldInsnNode field
                && isWrite(field)
                && field.name.equals(cache.name())
                && (cache.isStatic() || Origins.isThis(origins.of(field, 1)))
                && origins.of(field, 0).stream()
                        .noneMatch(value ->
                                value.getOpcode() == Opcodes.ACONST_NULL || value.getOpcode() == Opcodes.ICONST_0);
    }

    /** A field that is also written after a hit holds some last result, and not a cache. A map's entry may be stale. */
    private static Optional<CacheFill> between(FlowBlock test, Cache cache, List<FlowBlock> blocks, Origins origins) {
        int code = test.last().getOpcode();
        boolean missJumps = code == Opcodes.IFNULL || code == Opcodes.IFEQ;
        FlowBlock jumped = requireNonNull(test.jumpTarget);
        FlowBlock next = blocks.get(test.index + 1);
        Set<FlowBlock> afterMiss = from(missJumps ? jumped : next, block -> block.successors, test);
        Set<FlowBlock> afterHit = from(missJumps ? next : jumped, block -> block.successors, test);
        List<Store> stores = afterMiss.stream()
                .filter(block -> !afterHit.contains(block) || (cache.isMap() && returnsWithout(afterHit, afterMiss)))
                .flatMap(block -> block.instructions.stream()
                        .filter(node -> stores(node, cache, origins))
                        .map(node -> new Store(block, node)))
                .toList();
        if (stores.isEmpty()) {
            return Optional.empty();
        }
        Set<FlowBlock> filling = new HashSet<>();
        stores.forEach(store -> filling.addAll(from(store.block(), block -> block.predecessors, test)));
        filling.retainAll(afterMiss);
        Stream<AbstractInsnNode> leaving = Stream.concat(Stream.of(test), filling.stream())
                .flatMap(block -> block.next().stream())
                .filter(block -> !filling.contains(block))
                .map(FlowBlock::probePlace);
        return Optional.of(new CacheFill(
                test.last(),
                cache.isStatic(),
                Stream.concat(stores.stream().map(store -> store.node().getNext()), leaving)
                        .distinct()
                        .toList()));
    }

    /** Whether a hit has a way out of the method that a miss does not share. */
    private static boolean returnsWithout(Set<FlowBlock> afterHit, Set<FlowBlock> afterMiss) {
        return afterHit.stream()
                .anyMatch(block -> !afterMiss.contains(block)
                        && block.last().getOpcode() >= Opcodes.IRETURN
                        && block.last().getOpcode() <= Opcodes.RETURN);
    }

    /** The blocks that can be reached from one, without passing the test again. */
    private static Set<FlowBlock> from(
            FlowBlock start, Function<FlowBlock, Collection<FlowBlock>> next, FlowBlock test) {
        Set<FlowBlock> reached = new HashSet<>();
        Deque<FlowBlock> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            FlowBlock block = open.pop();
            if (block != test && reached.add(block)) {
                open.addAll(next.apply(block));
            }
        }
        return reached;
    }
}
