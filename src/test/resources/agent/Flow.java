package app;

import java.util.function.IntSupplier;

/**
 * Java 8. A comment says what the agent must record for the line that it is on: a method's calls (on its first statement),
 * a branch's taken/not taken, a loop's entries, trips, minimum and maximum (on its first instruction), or a site's receivers.
 */
public class Flow {
    interface Shape {
        int sides();

        default int twice() {
            return 2 * sides(); // calls 10; receivers app.Flow$Square=7 app.Flow$Triangle=3
        }
    }

    static class Square implements Shape {
        public int sides() {
            return 4; // calls 7; cost 14; sites 7
        }
    }

    static class Triangle extends Square {
        Triangle(boolean flag) {
            this(new StringBuilder(flag ? "a" : "b"), 2L);
        }

        Triangle(Object label, long size) {
            for (int i = 0; i < size; i++) { // loop 3 6 2 2
                sum++;
            }
        }

        public int sides() {
            return 3; // calls 3; sites 3
        }
    }

    static int sum;

    static void counted(int n) {
        for (int i = 0; i < n; i++) { // calls 3; sites 3; loop 3 105 0 100; branch 3/105
            if (i % 5 == 0) { // branch 84/21
                continue;
            }
            sum++;
        }
    }

    static void nested() {
        outer:
        for (int i = 0; ; i++) {
            for (int j = 0; j < 10; j++) { // loop 1 4 4 4; loop 4 10 1 4
                if (i == 3 && j == 3) {
                    break outer;
                }
                if (j == i) {
                    continue outer;
                }
            }
        }
    }

    static int search(int wanted) {
        int i = 0;
        while (i < 8 && sum >= 0) { // loop 2 11 3 8
            if (i++ == wanted) {
                return i;
            }
        }
        return -1;
    }

    static void conditions() {
        int a = 0;
        int b = 0;
        while (a < 2 || b < 4) { // loop 1 4 4 4
            while (a < 2) { // loop 4 2 0 2
                a++;
            }
            b++;
        }
        do {
            a++; // loop 1 3 3 3
        } while (a < 5 && b > 0);
        while (a < 99) { // loop 1 2 2 2
            if (a++ < 6) {
                b++;
            } else {
                break;
            }
        }
    }

    static void failing(int[] values) {
        for (int i = 0; i < 10; i++) { // loop 1 3 3 3
            if (values[i] == 0) { // branch 0/2
                sum++;
            }
        }
    }

    static void recovering() {
        for (int i = 0; i < 3; i++) { // loop 1 3 3 3
            try {
                for (int j = 0; j < 9; j++) { // loop 3 6 1 3
                    sum += 1 / (j - i);
                }
            } catch (ArithmeticException expected) {
                sum++;
            } finally {
                synchronized (Flow.class) {
                    sum++;
                }
            }
        }
    }

    static void recursive(int depth) {
        for (int i = 0; i < depth; i++) { // calls 16; sites 16; loop 16 15 0 3
            recursive(depth - 1);
        }
    }

    static int choose(String word) {
        switch (word) {
            case "one":
                return 1;
            default:
                return 0;
        }
    }

    static class Link {
        Link next;
        int depth;

        void visit() {
            if (next.depth > 0) { // calls 4; branch 1/2
                sum++;
            }
            if (depth > 0) { // branch 3/0
                sum++;
            }
        }
    }

    static void throughNull() {
        Link link = new Link();
        try {
            link.visit();
        } catch (NullPointerException expected) {
            link.next = new Link();
        }
        link.visit();
        link.next.depth = 1;
        link.visit();
        link.visit();
    }

    public static void main(String[] args) {
        counted(0);
        counted(5);
        counted(100);
        nested();
        sum += search(2) + search(99);
        conditions();
        try {
            failing(new int[2]);
        } catch (ArrayIndexOutOfBoundsException expected) {
            System.out.println(expected.getStackTrace()[0]);
        }
        recovering();
        recursive(3);
        throughNull();
        for (int i = 0; i < 10; i++) { // loop 1 10 10 10
            Shape shape = i < 7 ? new Square() : new Triangle(true);
            sum += shape.twice();
        }
        IntSupplier lambda = () -> choose("one");
        sum += lambda.getAsInt(); // receivers app.Flow$$Lambda#1=1
        System.out.println(sum + " " + Flow.class.getDeclaredFields().length);
        for (int i = 0; ; i++) {
            System.out.print(i == 40 ? exit() : ""); // loop 1 41 41 41
        }
    }

    static String exit() {
        System.exit(0);
        return "";
    }
}
