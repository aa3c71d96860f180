package dev.tripcount.collector.agent.instrument;

import dev.tripcount.format.JavaNames;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Names a class's methods as {@code com.acme.Type.method(int,java.lang.String)}. */
public final class FunctionNames {
    private static final Pattern LAMBDA = Pattern.compile("(lambda\\$.+\\$)(\\d{1,9})");

    private FunctionNames() {}

    public static Map<MethodNode, String> of(ClassNode type) {
        Map<String, String> lambdas = renumberedLambdas(type);
        Map<MethodNode, String> names = new HashMap<>();
        Set<String> taken = new HashSet<>();
        // A bridge method can differ from its target only in return type, which then goes in its name.
        for (MethodNode method : type.methods.stream()
                .sorted(Comparator.comparingInt(it -> it.access & Opcodes.ACC_BRIDGE))
                .toList()) {
            String name = type.name.replace('/', '.') + "."
                    + feature(method).orElse(lambdas.getOrDefault(method.name, method.name))
                    + JavaNames.parameters(method.desc);
            names.put(
                    method,
                    taken.add(name)
                            ? name
                            : name + "#" + Type.getReturnType(method.desc).getClassName());
        }
        return names;
    }

    /** Spock names a feature's method by its position, and keeps the name that was written in an annotation. */
    private static Optional<String> feature(MethodNode method) {
        return Stream.ofNullable(method.visibleAnnotations)
                .flatMap(List::stream)
                .filter(annotation -> annotation.desc.equals("Lorg/spockframework/runtime/model/FeatureMetadata;"))
                .map(annotation -> annotation
                        .values
                        .get(annotation.values.indexOf("name") + 1)
                        .toString())
                .findFirst();
    }

    /**
     * javac may number lambdas across the whole class, so that a new one renames the rest. This numbers them per
     * method.
     */
    private static Map<String, String> renumberedLambdas(ClassNode type) {
        Map<String, Integer> counts = new HashMap<>();
        Map<String, String> names = new HashMap<>();
        type.methods.stream()
                .map(method -> LAMBDA.matcher(method.name))
                .filter(Matcher::matches)
                .sorted(Comparator.comparingInt(lambda -> Integer.parseInt(lambda.group(2))))
                .forEach(lambda -> names.put(
                        lambda.group(), lambda.group(1) + (counts.merge(lambda.group(1), 1, Integer::sum) - 1)));
        return names;
    }
}
