package dev.tripcount.collector.agent.instrument;

import static dev.tripcount.collector.agent.instrument.Code.METER;
import static dev.tripcount.collector.agent.instrument.Code.instructions;

import dev.tripcount.collector.agent.MethodRegistry;
import dev.tripcount.collector.agent.flow.FlowBlock;
import dev.tripcount.collector.agent.flow.FlowGraph;
import dev.tripcount.collector.runtime.CallTree;
import dev.tripcount.collector.runtime.HiddenClasses;
import dev.tripcount.collector.runtime.Layouts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Instruments a JDK or library class to charge its bytecodes and allocations to the call that caused them. */
public final class LibraryInstrumenter {
    private static final String TREE = Type.getInternalName(CallTree.class);
    private static final String HIDDEN_CLASSES = Type.getInternalName(HiddenClasses.class);

    private LibraryInstrumenter() {}

    /** Records the size of a class's fields. */
    public static void declareLayout(ClassNode type, MethodRegistry registry) {
        int bytes = 0;
        for (FieldNode field : type.fields) {
            bytes += (field.access & Opcodes.ACC_STATIC) == 0 ? CostProbes.bytes(Type.getType(field.desc)) : 0;
        }
        int number = registry.typeNumber(type.name);
        if (number != 0) {
            Layouts.declare(number, registry.typeNumber(type.superName), bytes);
        }
    }

    /** For a class that gets no probes. */
    public static void declareLayout(byte[] code, MethodRegistry registry) {
        ClassNode type = new ClassNode();
        new ClassReader(code).accept(type, ClassReader.SKIP_CODE);
        declareLayout(type, registry);
    }

    /** @param library its number; 0 for the JDK, and for what counts as a part of it */
    public static byte[] instrument(byte[] code, int library, MethodRegistry registry) {
        return ClassInstrumenter.leavingOutTheTooLarge(tooLarge -> {
            ClassReader reader = new ClassReader(code);
            ClassNode type = new ClassNode();
            reader.accept(type, ClassReader.EXPAND_FRAMES);
            declareLayout(type, registry);
            List<MethodNode> counted = new ArrayList<>();
            for (MethodNode method : type.methods) {
                if (method.instructions.size() == 0 || tooLarge.contains(method.name + method.desc)) {
                    continue;
                }
                if (type.name.equals(ClassPolicy.CLASS_DEFINER) && method.name.equals("defineClass")) {
                    handOverHiddenClasses(method);
                }
                ClassPolicy.Treatment treatment = ClassPolicy.of(type.name, method);
                if (treatment == ClassPolicy.Treatment.COUNTED) {
                    counted.add(method);
                } else if (treatment != ClassPolicy.Treatment.UNTOUCHED) {
                    divert(type, method, treatment == ClassPolicy.Treatment.APART ? "beginApart" : "beginMuted");
                }
            }
            CacheProbes caches = library == 0 ? null : new CacheProbes(type, counted);
            for (MethodNode method : counted) {
                count(type, method, library, caches, registry);
                if (library != 0) {
                    JdbcHooks.add(type, method);
                }
            }
            ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            return writer.toByteArray();
        });
    }

    private static void handOverHiddenClasses(MethodNode method) {
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node instanceof FieldInsnNode field && field.name.equals("bytes")) {
                method.instructions.insert(
                        node,
                        instructions(
                                new VarInsnNode(Opcodes.ALOAD, 0),
                                new FieldInsnNode(Opcodes.GETFIELD, field.owner, "classFlags", "I"),
                                Code.callStatic(HIDDEN_CLASSES, "instrument", "([BI)[B")));
            }
        }
    }

    private static void count(
            ClassNode type, MethodNode method, int library, @Nullable CacheProbes caches, MethodRegistry registry) {
        int slot = method.maxLocals;
        int filling = slot + 1;
        boolean fills = caches != null && caches.needsLocal(method);
        CostProbes charges = new CostProbes(
                method, registry, () -> instructions(new VarInsnNode(Opcodes.ALOAD, slot)), slot + (fills ? 2 : 1));
        List<FlowBlock> blocks = FlowGraph.blocksOf(method);
        Set<AbstractInsnNode> foreign = library == 0 ? Set.of() : CoverageProbes.in(blocks);
        for (FlowBlock block : blocks) {
            int own = 0;
            for (AbstractInsnNode node : block.instructions) {
                own += foreign.contains(node) ? 0 : 1;
            }
            method.instructions.insertBefore(block.probePlace(), charges.tell("add", own));
            for (AbstractInsnNode node : block.instructions) {
                // A store before toString keeps the JIT from replacing a whole chain of appends, and their probes.
                if (node instanceof MethodInsnNode call
                        && call.owner.startsWith("java/lang/StringBu")
                        && call.name.equals("toString")) {
                    method.instructions.insertBefore(node, charges.tell("add", 1));
                }
                charges.add(node);
            }
        }
        if (caches != null) {
            caches.add(method, filling);
        }
        Frames frames = new Frames(type, method, fills ? List.of(Code.SLOT, Opcodes.INTEGER) : List.of(Code.SLOT));
        frames.extend();
        LabelNode found = new LabelNode();
        InsnList entry = findSlot("slot", library);
        entry.add(instructions(
                new InsnNode(Opcodes.DUP), new JumpInsnNode(Opcodes.IFNONNULL, found), new InsnNode(Opcodes.POP)));
        entry.add(findSlot("slotSlowly", library));
        entry.add(found);
        entry.add(frames.atEntry(type.name, Code.SLOT));
        entry.add(new VarInsnNode(Opcodes.ASTORE, slot));
        if (fills) {
            LabelNode entered = new LabelNode();
            entry.add(CacheProbes.start(filling));
            entry.add(entered);
            frames.onExit(entered, () -> CacheProbes.end(filling));
        }
        method.instructions.insert(entry);
    }

    private static InsnList findSlot(String name, int library) {
        return library == 0
                ? instructions(Code.callStatic(METER, name, "()L" + Code.SLOT + ";"))
                : instructions(Code.number(library), Code.callStatic(METER, name, "(I)L" + Code.SLOT + ";"));
    }

    /** @param begin the method of the call tree that says where the work goes instead */
    private static void divert(ClassNode type, MethodNode method, String begin) {
        int tree = method.maxLocals;
        LabelNode entered = new LabelNode();
        method.instructions.insert(instructions(
                Code.callStatic(METER, "tree", "()L" + TREE + ";"),
                new InsnNode(Opcodes.DUP),
                new VarInsnNode(Opcodes.ASTORE, tree),
                Code.call(TREE, begin, "()I"),
                new VarInsnNode(Opcodes.ISTORE, tree + 1),
                entered));
        Frames frames = new Frames(type, method, List.of(TREE, Opcodes.INTEGER));
        frames.extend();
        frames.onExit(
                entered,
                () -> instructions(
                        new VarInsnNode(Opcodes.ALOAD, tree),
                        new VarInsnNode(Opcodes.ILOAD, tree + 1),
                        Code.call(TREE, "end", "(I)V")));
    }
}
