import java.util.Random;

/** A ray tracer: one loop over small methods of its own. Slowdown a is in daylight, b in marble. */
public final class Tracer {
    private static final int SIDE = 850;
    private static final int BOUNCES = 3;

    record Vec(double x, double y, double z) {
        Vec plus(Vec other) {
            return new Vec(x + other.x, y + other.y, z + other.z);
        }

        Vec minus(Vec other) {
            return new Vec(x - other.x, y - other.y, z - other.z);
        }

        Vec times(double factor) {
            return new Vec(x * factor, y * factor, z * factor);
        }

        double dot(Vec other) {
            return x * other.x + y * other.y + z * other.z;
        }

        Vec unit() {
            return times(1 / Math.sqrt(dot(this)));
        }
    }

    record Ball(Vec centre, double radius) {
        double distance(Vec from, Vec direction) {
            Vec offset = centre.minus(from);
            double along = offset.dot(direction);
            double inside = radius * radius - offset.dot(offset) + along * along;
            if (inside < 0) {
                return Double.POSITIVE_INFINITY;
            }
            double near = along - Math.sqrt(inside);
            double hit = near > 1e-6 ? near : along + Math.sqrt(inside);
            return hit > 1e-6 ? hit : Double.POSITIVE_INFINITY;
        }
    }

    private final Ball[] balls = new Ball[72];
    private final int lamps;
    private final int veins;

    Tracer(String slowdown) {
        lamps = slowdown.equals("a") ? 9 : 6;
        veins = slowdown.equals("b") ? 18 : 12;
        Random random = new Random(3);
        for (int i = 0; i < balls.length; i++) {
            Vec centre = new Vec(random.nextDouble(-6, 6), random.nextDouble(-6, 6), random.nextDouble(6, 14));
            balls[i] = new Ball(centre, random.nextDouble(0.3, 0.9));
        }
        // The room, so that every ray hits something.
        balls[balls.length - 1] = new Ball(new Vec(0, 0, 0), 30);
    }

    public static void main(String[] args) {
        Tracer tracer = new Tracer(args[0]);
        double light = 0;
        for (int row = 0; row < SIDE * Integer.parseInt(args[1]); row++) {
            light += tracer.scan(row % SIDE);
        }
        System.out.println(light);
    }

    double scan(int row) {
        double light = 0;
        for (int column = 0; column < SIDE; column++) {
            Vec direction = new Vec((double) column / SIDE - 0.5, (double) row / SIDE - 0.5, 1);
            light += trace(new Vec(0, 0, 0), direction.unit(), BOUNCES);
        }
        return light;
    }

    double trace(Vec from, Vec direction, int bounces) {
        Ball ball = nearest(from, direction);
        Vec point = from.plus(direction.times(Math.min(ball.distance(from, direction), 60)));
        Vec normal = point.minus(ball.centre()).unit();
        double light = daylight(point, normal) * marble(point) + gloss(direction, normal);
        return bounces == 1 ? light : light + 0.4 * trace(point, reflect(direction, normal), bounces - 1);
    }

    Ball nearest(Vec from, Vec direction) {
        Ball nearest = balls[balls.length - 1];
        double least = Double.POSITIVE_INFINITY;
        for (Ball ball : balls) {
            double distance = ball.distance(from, direction);
            if (distance < least) {
                least = distance;
                nearest = ball;
            }
        }
        return nearest;
    }

    double daylight(Vec point, Vec normal) {
        double light = 0;
        for (int lamp = 0; lamp < lamps; lamp++) {
            Vec towards = new Vec(lamp * 0.1, 20, 2).minus(point).unit();
            light += shaded(point, towards) ? 0 : Math.abs(towards.dot(normal));
        }
        return light / lamps;
    }

    boolean shaded(Vec point, Vec towards) {
        for (int i = 0; i < 4; i++) {
            if (balls[i].distance(point, towards) < 20) {
                return true;
            }
        }
        return false;
    }

    double marble(Vec point) {
        double sum = 0;
        for (int vein = 1; vein <= veins; vein++) {
            sum += noise(point.x() * vein, point.y() * vein + point.z()) / vein;
        }
        return sum;
    }

    static double noise(double x, double y) {
        int left = (int) Math.floor(x);
        int top = (int) Math.floor(y);
        double across = ease(x - left);
        double upper = blend(lattice(left, top), lattice(left + 1, top), across);
        double lower = blend(lattice(left, top + 1), lattice(left + 1, top + 1), across);
        return blend(upper, lower, ease(y - top));
    }

    static double lattice(int x, int y) {
        int mixed = x * 7_368_787 + y * 2_750_159;
        mixed = (mixed ^ mixed >>> 13) * 15_485_863;
        return (mixed >>> 16) / 65_536.0;
    }

    static double ease(double part) {
        return part * part * (3 - 2 * part);
    }

    static double blend(double from, double to, double part) {
        return from + (to - from) * part;
    }

    static double gloss(Vec direction, Vec normal) {
        double facing = Math.abs(reflect(direction, normal).y());
        double shine = 0;
        for (int layer = 1; layer <= 16; layer++) {
            shine = fresnel(facing, shine) / layer;
        }
        return shine;
    }

    static double fresnel(double facing, double base) {
        double away = 1 - facing;
        return base + (1 - base) * away * away * away;
    }

    static Vec reflect(Vec direction, Vec normal) {
        return direction.minus(normal.times(2 * direction.dot(normal)));
    }
}
