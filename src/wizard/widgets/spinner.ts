import { useEffect, useState } from 'react';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

/** Redraws the caller while something is running, and returns the spinner's current look. */
export function useSpinner(isRunning: boolean): string {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => setTick((count) => count + 1), 200);
    return () => clearInterval(timer);
  }, [isRunning]);
  return FRAMES.charAt(tick % FRAMES.length);
}
