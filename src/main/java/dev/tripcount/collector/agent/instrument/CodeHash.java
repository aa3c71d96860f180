package dev.tripcount.collector.agent.instrument;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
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
    /** The compiler numbers lambdas, closures, anonymous classes and Spock's features across the whole class. */
    private static final Pattern NUMBERED = Pattern.compile("lambda\\$.*|\\$\\d+|_closure\\d+|spock_feature_\\d+_\\d+");

    private CodeHash() {}

    static long of(MethodNode method, Stream<AbstractInsnNode> own) {
        // Groovy adds such methods to a class, and the first test to run calls them.
        if (method.name.startsWith("$get") || method.name.startsWith("$create")) {
            return 0;
        }
        Stream<AbstractInsnNode> instructions = withoutPositions(
                method,
                own.filter(node -> !(node instanceof MethodInsnNode call && call.owner.equals("java/lang/Integer"))
                                || !isGroovy(method))
                        .toList());
        Stream<Object> cases = Stream.ofNullable(method.visibleAnnotations)
                .flatMap(List::stream)
                .filter(annotation -> annotation.desc.startsWith("Lorg/junit/jupiter/params/provider/"))
                .flatMap(CodeHash::flat);
        return Stream.concat(cases, instructions.flatMap(CodeHash::parts))
                .mapToLong(part -> part.toString().hashCode())
                .reduce(1, (hash, part) -> hash * 0x9E3779B97F4A7C15L + part);
    }

    /** A feature of Spock's, or a closure. */
    private static boolean isGroovy(MethodNode method) {
        return method.name.contains("spock_feature") || method.name.equals("doCall");
    }

    /** Spock writes a line and a column beside each condition's text, and Groovy may number calls across the class. */
    private static Stream<AbstractInsnNode> withoutPositions(MethodNode method, List<AbstractInsnNode> code) {
        BiPredicate<Integer, Class<?>> is =
                (at, kind) -> at >= 0 && at < code.size() && kind.isInstance(constant(code.get(at)));
        IntPredicate isLine = at ->
                is.test(at + 1, Integer.class) && (is.test(at - 1, String.class) || is.test(at + 2, String.class));
        return IntStream.range(0, code.size())
                .filter(at -> !(isGroovy(method)
                        && is.test(at, Integer.class)
                        && (isLine.test(at) || code.get(at + 1).getOpcode() == Opcodes.AALOAD)))
                .mapToObj(code::get);
    }

    private static @Nullable Object constant(AbstractInsnNode node) {
        int code = node.getOpcode();
        if (code >= Opcodes.ICONST_0 && code <= Opcodes.ICONST_5) {
            return code - Opcodes.ICONST_0;
        }
        return code >= Opcodes.BIPUSH && code <= Opcodes.LDC ? operand(node) : null;
    }

    private static Stream<Object> parts(AbstractInsnNode node) {
        return Stream.concat(Stream.of(node.getOpcode()), flat(operand(node)));
    }

    private static Object operand(AbstractInsnNode node) {
        return switch (node.getType()) {
            case AbstractInsnNode.INT_INSN -> ((IntInsnNode) node).operand;
            case AbstractInsnNode.IINC_INSN -> ((IincInsnNode) node).incr;
            case AbstractInsnNode.LDC_INSN ->
                ((LdcInsnNode) node).cst instanceof Type type
                        ? unnumbered(type.getDescriptor())
                        : ((LdcInsnNode) node).cst;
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
