package dev.tripcount.collector.agent.instrument;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Hashes what a test's method does, its literals included. Its name, its lines and its neighbours have no effect. */
final class CodeHash {
    /** The compiler numbers lambdas and anonymous classes across the whole class. */
    private static final Pattern NUMBERED = Pattern.compile("lambda\\$.*|\\$\\d+");

    private CodeHash() {}

    static long of(MethodNode method, Stream<AbstractInsnNode> instructions) {
        Stream<Object> cases = Stream.ofNullable(method.visibleAnnotations)
                .flatMap(List::stream)
                .filter(annotation -> annotation.desc.startsWith("Lorg/junit/jupiter/params/provider/"))
                .flatMap(CodeHash::flat);
        return Stream.concat(cases, instructions.flatMap(CodeHash::parts))
                .mapToLong(part -> part.toString().hashCode())
                .reduce(1, (hash, part) -> hash * 0x9E3779B97F4A7C15L + part);
    }

    private static Stream<Object> parts(AbstractInsnNode node) {
        return Stream.concat(Stream.of(node.getOpcode()), flat(operand(node)));
    }

    private static Object operand(AbstractInsnNode node) {
        return switch (node.getType()) {
            case AbstractInsnNode.INT_INSN -> ((IntInsnNode) node).operand;
            case AbstractInsnNode.IINC_INSN -> ((IincInsnNode) node).incr;
            case AbstractInsnNode.LDC_INSN -> ((LdcInsnNode) node).cst;
            case AbstractInsnNode.TYPE_INSN -> unnumbered(((TypeInsnNode) node).desc);
            case AbstractInsnNode.FIELD_INSN -> unnumbered(((FieldInsnNode) node).name);
            case AbstractInsnNode.METHOD_INSN -> unnumbered(((MethodInsnNode) node).name);
            case AbstractInsnNode.INVOKE_DYNAMIC_INSN -> ((InvokeDynamicInsnNode) node).bsmArgs;
            default -> "";
        };
    }

    private static Stream<Object> flat(Object value) {
        if (value instanceof AnnotationNode annotation) {
            return Stream.ofNullable(annotation.values).flatMap(CodeHash::flat);
        }
        if (value instanceof List<?> list) {
            return list.stream().flatMap(CodeHash::flat);
        }
        if (value instanceof Object[] array) {
            return flat(List.of(array));
        }
        return Stream.of(value instanceof Handle handle ? unnumbered(handle.getName()) : value);
    }

    private static String unnumbered(String name) {
        return NUMBERED.matcher(name).replaceAll("");
    }
}
