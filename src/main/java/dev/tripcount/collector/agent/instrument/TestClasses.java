package dev.tripcount.collector.agent.instrument;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Tells a class of tests by its annotations. */
public final class TestClasses {
    private static final Pattern ANNOTATION = Pattern.compile(
            "L(?:org/junit|org/testng/annotations|org/spockframework/runtime/model|io/cucumber|net/jqwik)/");

    private TestClasses() {}

    public static boolean has(byte[] code) {
        ClassNode type = new ClassNode();
        new ClassReader(code).accept(type, ClassReader.SKIP_CODE);
        return has(type);
    }

    static boolean has(ClassNode type) {
        return "junit/framework/TestCase".equals(type.superName)
                || Stream.concat(
                                Stream.ofNullable(type.visibleAnnotations),
                                type.methods.stream().flatMap(method -> Stream.ofNullable(method.visibleAnnotations)))
                        .flatMap(List::stream)
                        .anyMatch(annotation ->
                                ANNOTATION.matcher(annotation.desc).lookingAt());
    }
}
