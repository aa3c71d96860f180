package app;

import java.util.*;
import java.util.stream.*;
import java.util.zip.CRC32;

/** Work that the JIT replaces with intrinsics, or optimises away, once it is hot. */
public class Bulk {
    record Point(int x, long y) {}

    static long sink;

    static void copy(char[] from, char[] to) { System.arraycopy(from, 0, to, 0, from.length); }

    static void buffer() { sink += new byte[1000].length; }

    static void point(int i) { sink += new Point(i, i).x(); }

    static void search(String text) { sink += text.indexOf("needle"); }

    static void strings(int i) {
        String joined = new StringBuilder().append("item").append(i).toString() + "é€" + i;
        sink += joined.hashCode() + joined.compareTo("item1") + (joined.equals("item") ? 1 : 0) + joined.getBytes(java.nio.charset.StandardCharsets.UTF_8).length;
    }

    static void collections(int i) {
        Map<Integer, Integer> map = new HashMap<>();
        List<Integer> list = new ArrayList<>();
        for (int k = 0; k < 12; k++) {
            map.merge(i + k, k, Integer::sum);
            list.add(k * i);
        }
        sink += list.stream().map(k -> k + i).collect(Collectors.toList()).size() + map.size();
    }

    static void arrays(byte[] bytes) {
        byte[] copy = bytes.clone();
        Arrays.fill(copy, 10, 20, (byte) 1);
        CRC32 sum = new CRC32();
        sum.update(copy);
        sink += Arrays.mismatch(bytes, copy) + (Arrays.equals(bytes, copy) ? 1 : 0) + (long) Math.sin(sum.getValue());
    }

    static void thrown(int[] none) {
        try {
            sink += none[1];
        } catch (IndexOutOfBoundsException expected) {
            sink++;
        }
    }

    public static void main(String[] arguments) {
        String text = "x".repeat(500) + "needle";
        char[] from = new char[300];
        char[] to = new char[300];
        byte[] bytes = new byte[64];
        for (int i = 0; i < 20_000; i++) {
            copy(from, to);
            buffer();
            point(i);
            search(text);
            strings(i);
            collections(i);
            arrays(bytes);
            thrown(new int[0]);
        }
        System.out.println(sink);
    }
}
