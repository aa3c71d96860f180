// Simulates a flock of birds: one loop over small functions of its own. Slowdown a is in avoidTrees, b in feelWind.
const slowdown = process.argv[2];
const rounds = Number(process.argv[3]);
const FIELD = 200;
const GUSTS = slowdown === "b" ? 18 : 12;

let seed = 11;

function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

function scatter(count) {
  return Array.from({ length: count }, () => ({
    x: random() * FIELD,
    y: random() * FIELD,
    dx: random() - 0.5,
    dy: random() - 0.5,
  }));
}

const birds = scatter(500);
const trees = scatter(slowdown === "a" ? 30 : 20);

function shortest(offset) {
  return offset - FIELD * Math.trunc((2 * offset) / FIELD);
}

function length(x, y) {
  return Math.sqrt(x * x + y * y);
}

function steer(bird, x, y, strength) {
  bird.dx += x * strength;
  bird.dy += y * strength;
}

function attract(bird, other, strength) {
  const x = shortest(other.x - bird.x);
  const y = shortest(other.y - bird.y);
  steer(bird, x, y, strength / (1 + length(x, y)));
}

function gather(bird, index) {
  for (let i = 1; i <= 30; i++) {
    attract(bird, birds[(index + i * 7) % birds.length], 0.001);
  }
}

function align(bird, index) {
  for (let i = 1; i <= 30; i++) {
    const other = birds[(index + i) % birds.length];
    steer(bird, other.dx - bird.dx, other.dy - bird.dy, 0.002);
  }
}

function avoidTrees() {
  for (const bird of birds) {
    for (let i = 0; i < trees.length; i++) {
      attract(bird, trees[i], -0.001);
    }
  }
}

function wave(phase) {
  return Math.sin(phase % 6.283);
}

function feelWind(bird, time) {
  for (let gust = 1; gust <= GUSTS; gust++) {
    steer(bird, wave(bird.y * 0.05 + time + gust), 0.1, 0.01 / gust);
  }
}

function fly(bird) {
  const speed = length(bird.dx, bird.dy) + 1e-9;
  bird.dx /= speed;
  bird.dy /= speed;
  bird.x = (bird.x + bird.dx + FIELD) % FIELD;
  bird.y = (bird.y + bird.dy + FIELD) % FIELD;
}

function tick(time) {
  avoidTrees();
  for (let i = 0; i < birds.length; i++) {
    gather(birds[i], i);
    align(birds[i], i);
    feelWind(birds[i], time);
    fly(birds[i]);
  }
}

for (let time = 0; time < 1900 * rounds; time++) {
  tick(time * 0.01);
}
console.log(birds[0]);
