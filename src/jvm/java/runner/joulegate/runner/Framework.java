package joulegate.runner;

/** A way to run tests. Only the implementation that the project has the libraries for is ever loaded. */
interface Framework {
  /** Finds the plan's tests, and returns what runs them once. */
  Runnable prepare(Plan plan);

  /** After the last test. */
  default void close() {}
}
