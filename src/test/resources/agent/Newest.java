package app;

/** Java 25: a loop before super(), and a switch on patterns. */
public class Newest {
    sealed interface Token {}

    record Word(String text) implements Token {}

    record Gap() implements Token {}

    final int total;

    Newest(int size) {
        int sum = 0;
        for (int i = 0; i < size; i++) { // loop 2 9 3 6
            sum += 10 / (5 - i);
        }
        super();
        total = sum;
    }

    static int width(Token token) {
        return switch (token) { // calls 2
            case Word(String text) when text.isEmpty() -> 0;
            case Word word -> word.text().length();
            case Gap _ -> 1;
        };
    }

    public static void main(String[] args) {
        try {
            System.out.println(new Newest(3).total + width(new Word("abc")) + width(new Gap()));
            new Newest(9);
        } catch (ArithmeticException expected) {
            System.out.println("thrown");
        }
    }
}
