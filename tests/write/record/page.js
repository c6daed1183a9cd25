// Lays the body's children out in rows of 30 pixels, and says in the title where the page lies on
// the screen, so that the test can point at a row. A page may add words after that.
document.body.style.cssText = 'margin: 0; display: grid; grid: auto-flow 30px / 400px';
const pageName = document.title;
addEventListener('load', () => {
  document.title = `${pageName} loaded`;
  addEventListener('mousemove', ({ screenX, screenY, clientX, clientY }) => {
    document.title = `${pageName} at ${screenX - clientX} ${screenY - clientY} with`;
  }, { once: true });
});
