import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Casts rays across a scene of shapes. It has a biased branch, loops of many lengths and a call with three targets. */
public class Shapes {
    interface Shape {
        boolean contains(double x, double y);
    }

    record Circle(double x, double y, double radius) implements Shape {
        public boolean contains(double px, double py) {
            return (px - x) * (px - x) + (py - y) * (py - y) < radius * radius;
        }
    }

    record Square(double x, double y, double half) implements Shape {
        public boolean contains(double px, double py) {
            return Math.abs(px - x) < half && Math.abs(py - y) < half;
        }
    }

    record Diamond(double x, double y, double reach) implements Shape {
        public boolean contains(double px, double py) {
            return Math.abs(px - x) + Math.abs(py - y) < reach;
        }
    }

    static List<Shape> scene(Random random) {
        List<Shape> scene = new ArrayList<>();
        for (int i = 0; i < 24; i++) {
            double x = random.nextDouble() * 100;
            double y = random.nextDouble() * 100;
            int kind = random.nextInt(10);
            scene.add(kind < 7 ? new Circle(x, y, 5) : kind < 9 ? new Square(x, y, 4) : new Diamond(x, y, 6));
        }
        return scene;
    }

    static boolean blocked(List<Shape> scene, double x, double y) {
        for (Shape shape : scene) {
            if (shape.contains(x, y)) {
                return true;
            }
        }
        return false;
    }

    static int cast(List<Shape> scene, double angle) {
        int steps = 0;
        while (steps < 50 && !blocked(scene, 50 + steps * Math.cos(angle), 50 + steps * Math.sin(angle))) {
            steps++;
        }
        return steps;
    }

    public static void main(String[] arguments) {
        List<Shape> scene = scene(new Random(7));
        long total = 0;
        for (int ray = 0; ray < 3600; ray++) {
            total += cast(scene, ray * Math.PI / 1800);
        }
        System.out.println(total);
    }
}
