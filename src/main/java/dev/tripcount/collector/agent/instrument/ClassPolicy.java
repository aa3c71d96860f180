package dev.tripcount.collector.agent.instrument;

import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides how to instrument each part of the JDK and of test frameworks. Classes are given by internal name. */
public final class ClassPolicy {
    /** The JDK defines every hidden class through this one. */
    static final String CLASS_DEFINER = "java/lang/invoke/MethodHandles$Lookup$ClassDefiner";

    /** Whatever these do is muted, whoever calls them. */
    private static final String[] MUTED_PACKAGES = {
        "org/jacoco/agent/", "org/mockito/", "org/easymock/", "org/jmock/", "io/mockk/", "org/spockframework/mock/"
    };

    /** The tests' own calls of these count nothing. */
    private static final String[] FRAMEWORKS = {
        "org/junit/",
        "junit/",
        "org/opentest4j/",
        "org/testng/",
        "org/hamcrest/",
        "org/assertj/",
        "org/spockframework/",
        "spock/",
        "io/kotest/",
        "kotlin/test/",
        "com/google/common/truth/",
        "org/awaitility/",
        "org/skyscreamer/jsonassert/",
        "org/springframework/test/web/servlet/result/",
        "net/bytebuddy/",
        "org/objenesis/",
        "org/jacoco/",
        "org/apache/maven/surefire/",
        "org/apache/maven/plugin/surefire/",
        "org/gradle/",
        "worker/org/gradle/",
        "com/intellij/rt/"
    };

    /**
     * Never instrumented: what the probes themselves use, what switches threads, what depends on timing or on the JIT,
     * and what the JVM generates as a program warms up.
     */
    private static final String[] UNTOUCHED = {
        "java/lang/Tripcount",
        "java/lang/Thread",
        "java/lang/VirtualThread",
        "java/lang/BaseVirtualThread",
        "java/lang/ref/",
        "java/lang/invoke/",
        "java/lang/instrument/",
        "java/lang/FdLibm",
        "java/lang/StrictMath",
        "java/lang/Number",
        "java/util/concurrent/locks/",
        "java/util/concurrent/ForkJoin",
        "jdk/internal/vm/",
        "jdk/internal/misc/",
        "jdk/internal/reflect/",
        "jdk/internal/org/",
        "jdk/internal/classfile/",
        "jdk/internal/constant/",
        "jdk/internal/module/",
        "jdk/internal/jimage/",
        "jdk/internal/event/",
        "jdk/jfr/",
        "sun/instrument/",
        "sun/invoke/",
        "sun/reflect/"
    };

    /** Counted apart from the program's work: loading, linking, waiting, and tables that the first caller fills. */
    private static final String[] APART_CLASSES = {
        "java/lang/ClassLoader",
        "java/lang/CompoundEnumeration",
        "java/net/URLClassLoader",
        "jdk/internal/loader/",
        "java/lang/invoke/MethodHandleNatives",
        "java/lang/invoke/InvokerBytecodeGenerator",
        "java/lang/invoke/MethodHandles$Lookup",
        "java/lang/invoke/LambdaFormEditor",
        "java/lang/invoke/MethodType",
        CLASS_DEFINER,
        "jdk/internal/reflect/ReflectionFactory",
        "jdk/internal/reflect/MethodAccessorGenerator",
        "java/util/ResourceBundle",
        "java/util/ServiceLoader",
        "java/util/ServiceLoader$",
        "java/util/concurrent/locks/LockSupport",
        "sun/instrument/InstrumentationImpl",
        "sun/util/locale/provider/LocaleResources",
        "sun/util/locale/provider/LocaleProviderAdapter",
        "sun/util/locale/provider/LocaleServiceProviderPool",
        "sun/util/locale/provider/TimeZoneNameUtility",
        "sun/util/calendar/ZoneInfoFile",
        "java/time/zone/TzdbZoneRulesProvider",
        "sun/security/jca/ProviderConfig",
        "sun/reflect/annotation/AnnotationParser",
        "sun/reflect/generics/"
    };

    private static final Set<String> APART_METHODS = Set.of(
            "org/springframework/test/context/cache/DefaultCacheAwareContextLoaderDelegate.loadContext",
            "java/lang/reflect/Proxy.getProxyConstructor",
            "java/lang/reflect/Proxy.defaultMethodHandle",
            "java/lang/ClassValue.getFromBackup",
            "java/lang/Class.forName",
            "java/lang/Class.getResource",
            "java/lang/Class.getResourceAsStream",
            "java/lang/Class.annotationData",
            "java/lang/Class.privateGetDeclaredFields",
            "java/lang/Class.privateGetDeclaredMethods",
            "java/lang/Class.privateGetDeclaredConstructors",
            "java/lang/Class.privateGetPublicMethods",
            "java/lang/Class.reflectionData",
            "java/lang/Class.getEnumConstantsShared",
            "java/lang/Class.enumConstantDirectory",
            "java/lang/Class.getSimpleName",
            "java/lang/Class.getName",
            "java/lang/invoke/LambdaForm.compileToBytecode",
            "java/lang/invoke/LambdaForm.prepare",
            "java/lang/invoke/MethodHandle.updateForm",
            "java/nio/charset/Charset.lookup",
            "java/text/DateFormatSymbols.initializeData",
            "java/lang/Throwable.fillInStackTrace");

    /** The JIT can throw these without constructing them. */
    private static final Pattern JVM_EXCEPTION = Pattern.compile(
            "java/lang/(?:NullPointer|(?:Array)?IndexOutOfBounds|ArrayStore|ClassCast|Arithmetic|Runtime|)Exception|java/lang/Throwable");

    private static final Pattern BOX =
            Pattern.compile("java/lang/(?:Boolean|Byte|Character|Short|Integer|Long|Float|Double)");

    /** Marked as intrinsic only so that the JIT recognises them. Their bytecode still runs. */
    private static final Pattern MERELY_KNOWN = Pattern.compile(
            "java/lang/String(?:Builder|Buffer)?\\..*|java/lang/Integer\\.toString|.*\\.(?:forEachRemaining|invoke)");

    enum Treatment {
        UNTOUCHED,
        COUNTED,
        APART,
        MUTED
    }

    private ClassPolicy() {}

    public static boolean isFramework(String type) {
        return startsWithAny(type, FRAMEWORKS) || startsWithAny(type, MUTED_PACKAGES) || type.contains("$MockitoMock$");
    }

    static boolean isFrameworks(MethodInsnNode call) {
        return isFramework(call.owner) || call.owner.equals("org/springframework/test/web/servlet/ResultActions");
    }

    /** Whether any of a class's methods may need probes. */
    public static boolean concerns(String type) {
        return (!isFramework(type) || startsWithAny(type, MUTED_PACKAGES))
                && !type.equals("java/lang/Object")
                && (!startsWithAny(type, UNTOUCHED)
                        || isApart(type)
                        || type.equals("java/lang/invoke/LambdaForm")
                        || type.equals("java/lang/invoke/MethodHandle"));
    }

    private static boolean isApart(String type) {
        for (String name : APART_CLASSES) {
            if ((name.endsWith("/") || name.endsWith("$")) ? type.startsWith(name) : type.equals(name)) {
                return true;
            }
        }
        return false;
    }

    private static boolean startsWithAny(String type, String[] prefixes) {
        for (String prefix : prefixes) {
            if (type.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** An intrinsic's bytecode runs only until the JIT replaces it, so it must count nothing. Its callers are charged instead. */
    static Treatment of(String type, MethodNode method) {
        String name = type + "." + method.name;
        boolean constructor = method.name.equals("<init>");
        if (startsWithAny(type, MUTED_PACKAGES) && !method.name.equals("<clinit>")) {
            return constructor ? Treatment.UNTOUCHED : Treatment.MUTED;
        }
        if (BOX.matcher(type).matches() && (constructor || (method.name.equals("valueOf") && isIntrinsic(method)))) {
            return Treatment.UNTOUCHED;
        }
        if (method.name.equals("<clinit>")
                || CoverageProbes.isJacocos(method.name)
                || (isApart(type) && !constructor)
                || APART_METHODS.contains(name)
                || BulkCosts.has(type, method.name, method.desc)
                || (isIntrinsic(method) && !MERELY_KNOWN.matcher(name).matches())) {
            return Bytecode.hasAny(
                            method, node -> node instanceof MethodInsnNode || node instanceof InvokeDynamicInsnNode)
                    ? Treatment.APART
                    : Treatment.UNTOUCHED;
        }
        return startsWithAny(type, UNTOUCHED) || JVM_EXCEPTION.matcher(type).matches()
                ? Treatment.UNTOUCHED
                : Treatment.COUNTED;
    }

    private static boolean isIntrinsic(MethodNode method) {
        return method.visibleAnnotations != null
                && method.visibleAnnotations.stream().anyMatch(it -> it.desc.endsWith("/IntrinsicCandidate;"));
    }
}
