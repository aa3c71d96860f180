package dev.tripcount.collector.agent.instrument;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The cost charged for a call to an intrinsic or native bulk operation, as a formula of its arguments. */
final class BulkCosts {
    /**
     * Each line has a method, perhaps with the start of its descriptor, and a formula in postfix. $n is an argument, #n
     * its length as an array, and r the result; found, equal and least are methods of {@code Slot}. The word made
     * charges the result as a new array or object, and box as a box.
     */
    private static final String TABLE = """
            java/lang/System.arraycopy $4
            java/lang/Object.clone made
            java/lang/reflect/Array.newArray made
            jdk/internal/misc/Unsafe.allocateUninitializedArray made
            java/util/Arrays.copyOf([Ljava/lang/Object;ILjava/lang/Class; made
            java/util/Arrays.copyOfRange([Ljava/lang/Object;IILjava/lang/Class; made
            java/util/Arrays.equals([B[B #0 #1 equal
            java/util/Arrays.equals([C[C #0 #1 equal
            java/lang/StringLatin1.equals #0 #1 equal
            java/lang/StringUTF16.equals #0 #1 equal
            java/lang/StringLatin1.compareTo([B[B) #0 #1 least
            java/lang/StringLatin1.compareToUTF16([B[B) #0 #1 least
            java/lang/StringUTF16.compareTo([B[B) #0 #1 least
            java/lang/StringUTF16.compareToLatin1([B[B) #0 #1 least
            java/lang/StringLatin1.indexOf([B[B r #0 found
            java/lang/StringUTF16.indexOf([B[B r #0 found
            java/lang/StringUTF16.indexOfLatin1([B[B r #0 found
            java/lang/StringLatin1.indexOf([BI[BII r $1 found $4 -
            java/lang/StringUTF16.indexOf([BI[BII r $1 found $4 -
            java/lang/StringUTF16.indexOfLatin1([BI[BII r $1 found $4 -
            java/lang/StringLatin1.indexOfChar r $3 found $2 -
            java/lang/StringUTF16.indexOfChar r $3 found $2 -
            java/lang/StringLatin1.inflate([BI[ $4
            java/lang/StringUTF16.compress([BI[ $4
            java/lang/StringUTF16.compress([CI[ $4
            java/lang/StringUTF16.getChars([BII[CI $2 $1 -
            java/lang/StringUTF16.toBytes([CII made
            java/lang/StringCoding.hasNegatives $2
            java/lang/StringCoding.countPositives $2
            java/lang/StringCoding.implEncodeAsciiArray $4
            java/lang/StringCoding.implEncodeISOArray $4
            sun/nio/cs/ISO_8859_1$Encoder.implEncodeISOArray $4
            jdk/internal/util/ArraysSupport.vectorizedHashCode $2
            jdk/internal/util/ArraysSupport.mismatch([B[BI r $2 found
            jdk/internal/util/ArraysSupport.mismatch([C[CI r $2 found
            jdk/internal/util/ArraysSupport.mismatch([I[II r $2 found
            jdk/internal/util/ArraysSupport.mismatch([J[JI r $2 found
            jdk/internal/util/ArraysSupport.mismatch([BI[BII r $4 found
            jdk/internal/util/ArraysSupport.mismatch([CI[CII r $4 found
            jdk/internal/util/ArraysSupport.mismatch([II[III r $4 found
            jdk/internal/util/ArraysSupport.mismatch([JI[JII r $4 found
            java/util/DualPivotQuicksort.sort(Ljava/lang/Class; $4 $3 - 50 *
            java/util/DualPivotQuicksort.partition(Ljava/lang/Class; $4 $3 - 20 *
            java/util/Base64$Encoder.encodeBlock $2 $1 -
            java/util/Base64$Decoder.decodeBlock $2 $1 -
            java/util/zip/CRC32.updateBytes0 $3
            java/util/zip/Adler32.updateBytes $3
            java/util/zip/CRC32C.updateBytes $3 $2 -
            java/math/BigInteger.implMultiplyToLen $1 $3 * 8 *
            java/math/BigInteger.implSquareToLen $1 $1 * 4 *
            java/math/BigInteger.implMulAdd $3 8 *
            java/math/BigInteger.implMontgomeryMultiply $3 $3 * 16 *
            java/math/BigInteger.implMontgomerySquare $2 $2 * 12 *
            java/math/BigInteger.shiftLeftImplWorker $4
            java/math/BigInteger.shiftRightImplWorker $4
            sun/security/provider/DigestBase.implCompressMultiBlock0 $2 $1 - 16 *
            java/lang/Math.sin 50
            java/lang/Math.cos 50
            java/lang/Math.tan 50
            java/lang/Math.exp 50
            java/lang/Math.log 50
            java/lang/Math.log10 50
            java/lang/Math.pow 100
            java/lang/Integer.valueOf(I box
            java/lang/Short.valueOf(S box
            java/lang/Character.valueOf(C box
            java/lang/Long.valueOf(J box
            java/lang/Float.valueOf(F made
            java/lang/Double.valueOf(D made
            """;

    private record Rule(String descriptorStart, List<String> formula) {}

    private static final Map<String, List<Rule>> RULES = new HashMap<>();

    static {
        for (String line : TABLE.split("\n")) {
            List<String> words = List.of(line.split(" "));
            String[] nameAndDescriptor = words.get(0).split("\\(", 2);
            RULES.computeIfAbsent(nameAndDescriptor[0], name -> new ArrayList<>())
                    .add(new Rule(
                            nameAndDescriptor.length == 1 ? "" : "(" + nameAndDescriptor[1],
                            words.subList(1, words.size())));
        }
    }

    private BulkCosts() {}

    static boolean has(String owner, String name, String descriptor) {
        return !formula(owner, name, descriptor).isEmpty();
    }

    /** Empty for a method that is not in the table. */
    static List<String> formula(String owner, String name, String descriptor) {
        for (Rule rule :
                RULES.getOrDefault((owner.startsWith("[") ? "java/lang/Object" : owner) + "." + name, List.of())) {
            if (descriptor.startsWith(rule.descriptorStart())) {
                return rule.formula();
            }
        }
        return List.of();
    }
}
