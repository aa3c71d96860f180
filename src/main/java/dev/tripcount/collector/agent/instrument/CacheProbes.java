package dev.tripcount.collector.agent.instrument;

import static dev.tripcount.collector.agent.instrument.Code.instructions;

import dev.tripcount.collector.agent.flow.CacheFill;
import dev.tripcount.collector.agent.flow.Origins;
import dev.tripcount.collector.runtime.Caches;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Has a library's class tell {@link Caches} when it fills one, and when an object that has one is made. */
final class CacheProbes {
    private static final String CACHES = Type.getInternalName(Caches.class);

    private final Map<MethodNode, List<CacheFill>> fills = new HashMap<>();
    private final Map<MethodNode, List<AbstractInsnNode>> superCalls = new HashMap<>();

    /** Looks at the code before it has any probes. */
    CacheProbes(ClassNode type, Collection<MethodNode> methods) {
        methods.forEach(method -> fills.put(method, CacheFill.in(type.name, method)));
        if (fills.values().stream().flatMap(List::stream).allMatch(CacheFill::isStatic)) {
            return;
        }
        methods.stream().filter(method -> method.name.equals("<init>")).forEach(constructor -> {
            Origins origins = new Origins(type.name, constructor);
            superCalls.put(
                    constructor,
                    Stream.of(constructor.instructions.toArray())
                            .filter(node -> node instanceof MethodInsnNode call
                                    && call.name.equals("<init>")
                                    && Origins.isThis(origins.ofReceiver(call)))
                            .toList());
        });
    }

    boolean needsLocal(MethodNode method) {
        return !fills.getOrDefault(method, List.of()).isEmpty();
    }

    /** @param local an int of the method's, if it needs one */
    void add(MethodNode method, int local) {
        for (AbstractInsnNode call : superCalls.getOrDefault(method, List.of())) {
            method.instructions.insert(
                    call,
                    instructions(
                            new VarInsnNode(Opcodes.ALOAD, 0),
                            Code.callStatic(CACHES, "born", "(Ljava/lang/Object;)V")));
        }
        List<CacheFill> own = fills.getOrDefault(method, List.of());
        own.stream()
                .flatMap(fill -> fill.ends().stream())
                .distinct()
                .forEach(end -> method.instructions.insertBefore(end, end(local)));
        own.forEach(fill -> method.instructions.insertBefore(fill.test(), begin(fill, local)));
    }

    static InsnList start(int local) {
        return instructions(Code.number(Caches.NOT_FILLING), new VarInsnNode(Opcodes.ISTORE, local));
    }

    private static InsnList begin(CacheFill fill, int local) {
        int code = fill.test().getOpcode();
        String found = code == Opcodes.IFEQ || code == Opcodes.IFNE ? "Z" : "Ljava/lang/Object;";
        boolean computes = fill.test() instanceof MethodInsnNode;
        InsnList probe = computes ? instructions() : instructions(new InsnNode(Opcodes.DUP));
        probe.add(instructions(
                fill.isStatic() ? new InsnNode(Opcodes.ACONST_NULL) : new VarInsnNode(Opcodes.ALOAD, 0),
                new VarInsnNode(Opcodes.ILOAD, local),
                Code.callStatic(
                        CACHES,
                        computes ? "missed" : "lookedUp",
                        "(" + (computes ? "" : found) + "Ljava/lang/Object;I)I"),
                new VarInsnNode(Opcodes.ISTORE, local)));
        return probe;
    }

    static InsnList end(int local) {
        return instructions(
                new VarInsnNode(Opcodes.ILOAD, local),
                Code.callStatic(CACHES, "filled", "(I)I"),
                new VarInsnNode(Opcodes.ISTORE, local));
    }
}
