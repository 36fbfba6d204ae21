// A callee may pick its copy by a mode. Only a caller that knows the mode is judged.
// RUN: %check
struct Engine {
  int *shortTags, *longTags, mode;
  bool isOnDevice;
  char *state;
};

void fetchByList(Engine *engine, char *to, int *tags) {
  if (tags == engine->longTags)
    cudaMemcpy(to, engine->state, 256, cudaMemcpyDeviceToHost);
}

void fetchByMode(Engine *engine, char *to) {
  if (engine->mode == 2)
    // note: given to 'cudaMemcpy' here
    cudaMemcpy(to, engine->state, 256, cudaMemcpyDeviceToHost);
  else
    cudaMemcpy(to, engine->state, 16, cudaMemcpyDeviceToHost);
}

void fetchBySide(Engine *engine, char *to) {
  if (engine->isOnDevice)
    cudaMemcpy(to, engine->state, 4, cudaMemcpyDeviceToDevice);
  else
    cudaMemcpy(to, engine->state, 4, cudaMemcpyDeviceToHost);
}

void fetchIfThere(Engine *engine, char *to) {
  if (engine && engine->state)
    // note: given to 'cudaMemcpy' here
    cudaMemcpy(to, engine->state, 256, cudaMemcpyDeviceToHost);
}

void unknownMode(Engine *engine) {
  char tag[16];
  fetchByList(engine, tag, engine->shortTags);
  fetchByMode(engine, tag);
  fetchBySide(engine, tag);
}

void knownMode(Engine *engine) {
  // note: 'tag' is declared here
  char tag[16];
  engine->mode = 2;
  // warning: 'cudaMemcpy' uses 256 bytes of 'tag', which has 16
  fetchByMode(engine, tag);
}

void noMode(Engine *engine) {
  // note: 'tag' is declared here
  char tag[16];
  // warning: 'cudaMemcpy' uses 256 bytes of 'tag', which has 16
  fetchIfThere(engine, tag);
}

void fetchTag(Engine *engine) {
  char tag[16];
  fetchByList(engine, tag, engine->shortTags);
}
void unknownEngine(Engine *fleet, int which) { fetchTag(&fleet[which]); }
